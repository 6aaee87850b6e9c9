#include "lab/synth/scanner.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/blur.hpp"
#include "lab/synth/dirt.hpp"
#include "lab/synth/noise.hpp"
#include "lab/synth/vectorised.hpp"

namespace ridgeq::synth {
namespace {

void make_optical(Random& random, Scanner& scanner) {
  // Dear ones clip their background to white. Cheap ones show it, through a soft lens.
  const bool clipped = random.chance(0.4F);
  scanner.size = clipped ? cv::Size{random.integer(340, 520), random.integer(370, 500)}
                         : cv::Size{random.integer(290, 420), random.integer(300, 460)};
  scanner.paper = clipped ? random.uniform(262, 285) : random.uniform(180, 250);
  scanner.ink = clipped ? random.uniform(-10, 35) : random.uniform(0, 80);
  scanner.haze = random.uniform(0.03F, clipped ? 0.25F : 0.35F);
  scanner.softness = random.uniform(0.45F, 0.85F);
  scanner.shading = random.uniform(0.25F, 0.6F);
  scanner.blur = random.uniform(0.55F, clipped ? 0.85F : 1.3F);
  scanner.sharpening = random.chance(0.35F) ? random.uniform(0.2F, 0.9F) : 0;
  scanner.noise = random.uniform(1, 3.5F);
  if (clipped) return;
  scanner.vignette = random.chance(0.25F) ? random.uniform(0.3F, 0.7F) : random.uniform(0, 0.15F);
  scanner.keystone = random.chance(0.35F) ? random.uniform(0.08F, 0.15F) : 0;
}

void make_capacitive(Random& random, Scanner& scanner) {
  scanner.size = {random.integer(240, 310), random.integer(288, 380)};
  scanner.paper = random.chance(0.35F) ? random.uniform(95, 150) : random.uniform(205, 260);
  scanner.ink = scanner.paper * random.uniform(0.1F, 0.42F);
  scanner.haze = random.uniform(0.05F, 0.35F);
  scanner.bias -= 0.15F;
  scanner.softness = random.uniform(0.2F, 0.45F);
  scanner.shading = random.uniform(0.05F, 0.3F);
  scanner.speckle = random.uniform(0.25F, 0.5F);
  scanner.blur = random.uniform(0.3F, 0.6F);
  scanner.noise = random.uniform(1.5F, 5);
  scanner.streaks = random.uniform(0.3F, 2.5F);
  scanner.vignette = random.within(0.15F);
}

/// A swept line that senses changes of warmth, so valleys come out lighter than the empty sensor.
void make_thermal(Random& random, Scanner& scanner) {
  scanner.size = {random.integer(270, 320), random.integer(420, 500)};
  scanner.paper = random.uniform(90, 135);
  scanner.ink = random.uniform(-25, 5);
  scanner.haze = random.uniform(-1.4F, -0.8F);
  scanner.bias -= 0.15F;
  scanner.softness = random.uniform(0.35F, 0.6F);
  scanner.shading = 0.05F;
  scanner.blur = random.uniform(0.5F, 0.8F);
  scanner.sharpening = random.uniform(0.1F, 0.5F);
  scanner.noise = random.uniform(2, 4);
  scanner.streaks = random.uniform(1.5F, 4);
}

void make_ink(Random& random, Scanner& scanner) {
  scanner.size = {random.integer(400, 560), random.integer(480, 600)};
  scanner.paper = random.uniform(215, 258);
  scanner.ink = random.uniform(10, 90);
  scanner.haze = random.uniform(0.02F, 0.18F);
  scanner.softness = random.uniform(0.45F, 0.8F);
  scanner.shading = random.uniform(0.3F, 0.6F);
  scanner.speckle = random.uniform(0.3F, 0.5F);
  scanner.blur = random.uniform(0.5F, 0.8F);
  scanner.noise = random.uniform(2.5F, 5);
}

/// A card's ruled lines and lettering.
void print_form(Random random, cv::Mat1f& marks) {
  const auto near_an_edge = [&](int side) {
    const int inset = random.integer(4, 60);
    return random.chance(0.5F) ? inset : side - inset;
  };
  if (random.chance(0.5F)) {
    const int y = near_an_edge(marks.rows);
    cv::line(marks, {0, y}, {marks.cols, y + random.integer(-6, 6)}, 0.9, 3);
  }
  if (random.chance(0.4F)) {
    const int x = near_an_edge(marks.cols);
    cv::line(marks, {x, 0}, {x + random.integer(-6, 6), marks.rows}, 0.9, 3);
  }
  if (random.chance(0.35F)) {
    const cv::Point corner{random.integer(0, 100), near_an_edge(marks.rows)};
    cv::putText(marks, random.chance(0.5F) ? "2. R. INDEX" : "9. L. RING", corner, cv::FONT_HERSHEY_SIMPLEX, 1, 0.85,
                3);
  }
}

/// The light on the empty sensor, around 1.
cv::Mat1f illumination(Random random, const Scanner& scanner, float uneven) {
  const cv::Size cells = scanner.size / 8;
  cv::Mat1f light = fractal_noise(random, cells, 30, 3, 0.45F);
  const cv::Point2f slope{random.within(0.3F), random.within(0.3F)};
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const cv::Point2f at(2.F * static_cast<float>(x) / static_cast<float>(cells.width - 1) - 1,
                           2.F * static_cast<float>(y) / static_cast<float>(cells.height - 1) - 1);
      const float corner = at.dot(at) / 2;
      light(y, x) = 1 - scanner.vignette * corner * std::sqrt(corner) + 0.008F * light(y, x) +
                    uneven * uneven * (0.08F * light(y, x) + slope.dot(at) - 0.12F);
    }
  }
  cv::resize(light, light, scanner.size);
  return light;
}

RIDGEQ_VECTORISED void tone_row(float* __restrict light, const float* contact, const float* near, const float* marks,
                                int width, float paper, float ink, float haze) {
  for (int x = 0; x < width; ++x) {
    const float dark = mix(haze * near[x], 1, std::max(contact[x], marks[x]));
    light[x] *= mix(paper, ink, dark);
  }
}

}  // namespace

Scanner make_scanner(Random random, std::optional<Sensor> sensor) {
  const float lot = random.uniform();
  Scanner scanner;
  scanner.sensor = sensor.value_or(lot < 0.55F   ? Sensor::optical
                                   : lot < 0.8F  ? Sensor::capacitive
                                   : lot < 0.88F ? Sensor::thermal
                                                 : Sensor::ink);
  scanner.scale = random.uniform(0.96F, 1.08F) * cv::Vec2f(1, 1);
  scanner.scale[1] *= 1 + random.within(0.03F);
  scanner.bias = random.uniform(-0.15F, 0.25F);
  scanner.speckle = random.uniform(0.16F, 0.36F);
  constexpr std::array kMakers{make_optical, make_capacitive, make_thermal, make_ink};
  kMakers.at(static_cast<std::size_t>(scanner.sensor))(random, scanner);
  return scanner;
}

cv::Mat1b read_out(Random random, const Scanner& scanner, const cv::Mat1f& contact, const cv::Mat1f& near,
                   const PrintCauses& causes) {
  const cv::Size size = scanner.size;
  cv::Mat1f marks = make_dirt(random.fork(), size, causes.dirt);
  if (scanner.sensor == Sensor::ink) print_form(random.fork(), marks);

  const float contrast = std::exp2(-3.2F * causes.low_contrast * std::sqrt(causes.low_contrast));
  const float white = std::min(scanner.paper, 255.F);
  const float paper = mix(white, scanner.paper, contrast);
  cv::Mat1f grey = illumination(random.fork(), scanner, causes.uneven);
  for (int y = 0; y < size.height; ++y) {
    tone_row(grey[y], contact[y], near[y], marks[y], size.width, paper, mix(white, scanner.ink, contrast),
             scanner.haze);
  }
  blur(grey, std::hypot(scanner.blur, causes.blur * (1.5F + 3 * causes.blur)));

  const float noise = scanner.noise + 22 * causes.noise * causes.noise;
  cv::Mat1f grain = white_noise(random, size);
  blur(grain, 0.45F);
  const cv::Mat1f columns = scanner.streaks * white_noise(random, {size.width, 1});
  cv::scaleAdd(grain, 1.3F * noise, grey, grey);
  if (scanner.streaks > 0) grey += cv::repeat(columns, size.height, 1);
  if (scanner.sharpening > 0) {
    cv::Mat1f smooth = grey.clone();
    blur(smooth, 3);
    cv::addWeighted(grey, 1 + scanner.sharpening, smooth, -scanner.sharpening, 0, grey);
  }

  cv::Mat1b picture;
  grey.convertTo(picture, CV_8U);
  blank_outside_window(scanner, picture, 255);
  return picture;
}

void blank_outside_window(const Scanner& scanner, cv::Mat1b& picture, int value) {
  for (int y = 0; y < picture.rows; ++y) {
    const int blank = cvRound(scanner.keystone * static_cast<float>(picture.cols * (picture.rows - y)) /
                              static_cast<float>(picture.rows));
    std::fill_n(picture[y], blank, value);
    std::fill_n(picture[y] + picture.cols - blank, blank, value);
  }
}

}  // namespace ridgeq::synth
