#include "lab/synth/master.hpp"

#include <array>
#include <opencv2/imgproc.hpp>

#include "lab/synth/ridges.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::synth {
namespace {

const cv::Size kSize(Master::kWidth, Master::kHeight);

Pattern draw_pattern(Random& random) {
  const float draw = random.uniform();
  if (draw < 0.1F) return draw < 0.05F ? Pattern::arch : Pattern::tented_arch;
  if (draw < 0.72F) return draw < 0.41F ? Pattern::left_loop : Pattern::right_loop;
  return Pattern::whorl;
}

struct Stroke {
  cv::Point2f middle;
  float angle = 0;
  float length = 0;
  float depth = 0;  ///< In the middle, from 0 to 1. It fades towards the ends.
  float radius = 0;
  float wander = 0.07F;
};

/// Raises `canvas` to a round bump, where it is lower.
void dab(cv::Mat1b& canvas, cv::Point2f at, float radius, float depth) {
  const int reach = cvCeil(radius);
  const cv::Rect box =
      cv::Rect(cvRound(at.x) - reach, cvRound(at.y) - reach, 2 * reach + 1, 2 * reach + 1) & cv::Rect({}, kSize);
  for (int y = box.y; y < box.br().y; ++y) {
    for (int x = box.x; x < box.br().x; ++x) {
      const cv::Point2f off = (cv::Point2f(cv::Point(x, y)) - at) / radius;
      canvas(y, x) = std::max(canvas(y, x), cv::saturate_cast<std::uint8_t>(255 * depth * (1 - off.dot(off))));
    }
  }
}

void draw(Random& random, cv::Mat1b& canvas, const Stroke& stroke) {
  constexpr float kStep = 1.5F;
  const cv::Point2f along = heading(stroke.angle);
  const int steps = cvCeil(stroke.length / 2 / kStep);
  for (const float way : {-kStep, kStep}) {
    cv::Point2f at = stroke.middle;
    float slant = 0;
    float swell = 0;
    for (int step = 0; step < steps; ++step) {
      const float out = static_cast<float>(step) / static_cast<float>(steps);
      dab(canvas, at, stroke.radius * (1 + swell), stroke.depth * (1 + swell / 2) * (1 - 0.8F * out * out));
      slant = 0.93F * slant + random.within(stroke.wander);
      swell = 0.9F * swell + random.within(0.12F);
      at += way * (along + slant * cv::Point2f(-along.y, along.x));
    }
  }
}

/// The folds of the joint, then lines across and along the pad, most of them too shallow to show on smooth skin.
cv::Mat1b draw_creases(Random random, const Master& master) {
  cv::Mat1b creases(kSize, 0);
  const auto on_pad = [&] {
    return cv::Point2f{Master::kAxis + random.within(0.55F) * master.width,
                       Master::kJoint - random.uniform(0, 0.85F) * master.length};
  };
  for (int fold = random.integer(3, 5); fold > 0; --fold) {
    draw(random, creases,
         {{Master::kAxis + random.within(90), Master::kJoint + random.within(fold == 1 ? 2.F : 22.F)},
          random.within(0.05F),
          fold == 1 ? 900 : random.uniform(250, 600),
          1,
          random.uniform(3, 6)});
  }
  const float age = random.uniform(0.75F, 1.1F);
  for (int line = random.integer(25, 55); line > 0; --line) {
    const float angle = random.chance(0.6F) ? random.normal(0, 0.22F) : random.normal(kPi / 2, 0.3F);
    const float depth = age * random.log_uniform(0.3F, 0.85F);
    draw(random, creases, {on_pad(), angle, random.log_uniform(50, 300), depth, random.uniform(2.2F, 4.6F)});
  }
  for (int crack = 0; crack < 120; ++crack) {
    draw(random, creases,
         {on_pad(), random.within(kPi), random.uniform(14, 50), random.uniform(0.25F, 0.55F), random.uniform(1.6F, 3)});
  }
  return creases;
}

/// Where the skin has healed without ridges: 255 in a scar. Most fingers have none.
cv::Mat1b draw_scars(Random random, const Master& master) {
  cv::Mat1b scars(kSize, 0);
  while (random.chance(0.15F)) {
    const cv::Point2f middle = master.centre + cv::Point2f{random.within(110), random.within(140)};
    const bool wart = random.chance(0.25F);
    draw(random, scars,
         {middle, random.within(kPi), wart ? 12 : random.uniform(60, 220), 1.5F,
          wart ? random.uniform(10, 20) : random.uniform(3, 7), 0.12F});
  }
  return scars;
}

/// Fine furrows that always show, most of them near the joint and running along the finger.
void draw_wrinkles(Random random, cv::Mat1b& levelled, const Master& master) {
  for (int wrinkle = cvRound(random.log_uniform(30, 330)); wrinkle > 0; --wrinkle) {
    const float up = random.uniform();
    const cv::Point2f middle{Master::kAxis + random.within(0.7F) * master.width,
                             Master::kJoint - (0.03F + 0.2F * up + 0.6F * up * up * up) * master.length};
    const float angle = random.chance(0.65F) ? random.normal(kPi / 2, 0.25F) : random.normal(0, 0.35F);
    draw(random, levelled,
         {middle, angle, random.log_uniform(25, 130), random.uniform(0.45F, 1), random.uniform(1.8F, 3.4F)});
  }
}

/// At full size, with the small bends and swellings of real ridges.
cv::Mat1f roughen(Random random, const cv::Mat1f& grown) {
  const float bends = random.uniform(0.08F, 0.28F);
  const std::array<cv::Mat1f, 2> shifts{smooth_noise(random, grown.size(), 3), smooth_noise(random, grown.size(), 3)};
  cv::Mat2f map(grown.size());
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      map(y, x) = 2 * cv::Vec2f(static_cast<float>(x) + 0.25F + bends * shifts[0](y, x),
                                static_cast<float>(y) + 0.25F + bends * shifts[1](y, x));
    }
  }
  cv::resize(map, map, kSize);
  const float swellings = random.uniform(0.1F, 0.28F);
  cv::Mat1f straight;
  cv::resize(grown + swellings * smooth_noise(random, grown.size(), 4.5F), straight, kSize, 0, 0, cv::INTER_CUBIC);
  cv::Mat1f ridges;
  cv::remap(straight, ridges, map, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return ridges;
}

/// Evens out the height of the crests, sinks pores into them, and levels the scars and wrinkles.
cv::Mat1b finish_ridges(Random random, const cv::Mat1f& grown, const cv::Mat1b& scars, cv::Mat1b& plain) {
  const cv::Mat1f ridges = roughen(random.fork(), grown);
  ridges.convertTo(plain, CV_8U, Texel::kRidgeUnit, 128);
  cv::Mat1b pores(kSize, 0);
  const float pore_depth = random.uniform(0.3F, 1);
  for (int tries = 0; tries < 9000; ++tries) {
    const cv::Point at{random.integer(0, kSize.width - 1), random.integer(0, kSize.height - 1)};
    if (ridges(at) > 0.8F) dab(pores, at, 2.2F, pore_depth * random.uniform(0.4F, 1));
  }
  cv::Mat1b heights(kSize);
  for (int y = 0; y < kSize.height; ++y) {
    const float* wave = ridges[y];
    const std::uint8_t* pore = pores[y];
    const std::uint8_t* scar = scars[y];
    std::uint8_t* out = heights[y];
    for (int x = 0; x < Master::kWidth; ++x) {
      const float even = 1.45F * wave[x] / std::sqrt(1 + wave[x] * wave[x]) - static_cast<float>(pore[x]) / 200;
      const float height = mix(even, -0.7F, static_cast<float>(scar[x]) / 255);
      out[x] = static_cast<std::uint8_t>(std::clamp(128.5F + Texel::kRidgeUnit * height, 0.F, 255.F));
    }
  }
  return heights;
}

cv::Mat1b quantise(const cv::Mat1f& noise) {
  cv::Mat1b bytes;
  noise.convertTo(bytes, CV_8U, Texel::kNoiseUnit, 128);
  return bytes;
}

}  // namespace

Master make_master(Random random, std::optional<Pattern> pattern, float flatness) {
  keep_opencv_on_this_thread();
  Master master;
  master.pattern = pattern.value_or(draw_pattern(random));
  master.flatness = flatness;
  master.width = random.uniform(290, 400);
  master.length = std::min(560.F, master.width * random.uniform(1.4F, 1.75F));
  master.period = 8.5F * std::sqrt(master.width / 345) * random.uniform(0.9F, 1.1F);

  const Flow flow = make_flow(random.fork(), master);
  const cv::Mat1f ridges = grow_ridges(random.fork(), flow);
  master.centre = flow.centre;
  master.orientation = flow.orientation;

  cv::Mat1b scars = draw_scars(random.fork(), master);
  master.landmarks = find_minutiae(ridges, flow);
  std::erase_if(master.landmarks, [&](const Landmark& minutia) { return scars(cv::Point(minutia.at)) > 128; });
  master.landmarks.insert(master.landmarks.end(), flow.singular_points.begin(), flow.singular_points.end());

  draw_wrinkles(random.fork(), scars, master);
  const std::array<cv::Mat, 4> channels{
      finish_ridges(random.fork(), ridges, scars, master.wave), draw_creases(random.fork(), master),
      quantise(fractal_noise(random, kSize, 90, 4)), quantise(fractal_noise(random, kSize, 5.2F, 2, 0.8F))};
  cv::merge(channels.data(), channels.size(), master.skin);
  return master;
}

Master aged(Random random, Master master, float age) {
  cv::Mat1b creases;
  cv::extractChannel(master.skin, creases, offsetof(Texel, crease));
  for (const float direction : {0.F, kPi / 2, random.within(kPi)}) {
    const float angle = random.normal(direction, 0.25F);
    const float scatter = random.uniform(0.05F, 0.25F);
    const float radius = random.uniform(1.8F, 3.6F);
    const cv::Point2f middle = master.centre + cv::Point2f{random.normal(0, 50), random.normal(50, 60)};
    for (int line = cvRound(age * random.log_uniform(8, 110)); line > 0; --line) {
      draw(random, creases,
           {middle + cv::Point2f{random.normal(0, 100), random.normal(0, 110)}, random.normal(angle, scatter),
            random.log_uniform(50, 320), random.uniform(0.6F, 1), radius * random.uniform(0.8F, 1.3F), 0.04F});
    }
  }
  master.skin = master.skin.clone();
  cv::insertChannel(creases, master.skin, offsetof(Texel, crease));
  return master;
}

}  // namespace ridgeq::synth
