// The generator's scanners are tidier than real ones. Whatever is varied here, the segmenter learns not to rely on.

#include "lab/train/segmenter/scans.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/blur.hpp"
#include "lab/synth/card.hpp"

namespace ridgeq::train {
namespace {

using synth::kCell;
using synth::Random;
using synth::saturate;

cv::Mat1f to_pixels(const cv::Mat1f& cells, cv::Size size) {
  cv::Mat1f pixels;
  cv::resize(cells, pixels, size);
  return pixels;
}

/// A smooth field from `least` to 1: a slope, with hills on it.
cv::Mat1f gains(Random& random, cv::Size size, float least) {
  const cv::Size coarse(12, 12);
  cv::Mat1f field = synth::smooth_noise(random, coarse, random.uniform(3, 6));
  field *= random.uniform(0, 3);
  const float angle = random.within(synth::kPi);
  for (int y = 0; y < coarse.height; ++y) {
    for (int x = 0; x < coarse.width; ++x) field(y, x) += synth::heading(angle).dot(cv::Point(x, y));
  }
  cv::normalize(field, field, least, 1, cv::NORM_MINMAX);
  return to_pixels(field, size);
}

/// A scan as how much darker than its paper it is, so that it can be faded and laid on another.
struct InkLayer : LabelledScan {
  explicit InkLayer(const LabelledScan& scan) : LabelledScan(scan) {
    scan.image.convertTo(ink, CV_32F, -1, paper);
    for (cv::Mat1f* truth : {&finger, &residue, &clarity}) *truth = truth->clone();
    orientation.release();
  }

  /// Moves the edges outwards to `cells`, which is in the present cells' coordinates, with bare paper beyond them.
  void widen(const cv::Rect& cells) {
    const auto pad = [&, old = finger.size()](cv::Mat1f& field, int scale) {
      cv::Mat1f wider(cells.size() * scale, 0);
      field.copyTo(wider(cv::Rect(-cells.tl() * scale, old * scale)));
      field = wider;
    };
    pad(ink, kCell);
    for (cv::Mat1f* truth : {&finger, &residue, &clarity}) pad(*truth, 1);
  }

  void crop(const cv::Rect& cells) {
    ink = ink(cv::Rect(cells.tl() * kCell, cells.size() * kCell)).clone();
    for (cv::Mat1f* truth : {&finger, &residue, &clarity}) *truth = (*truth)(cells).clone();
  }

  [[nodiscard]] float contrast() const {
    cv::Mat1b touched;
    cv::resize(finger > 0.5F, touched, ink.size(), 0, 0, cv::INTER_NEAREST);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(ink, mean, deviation, touched);
    return static_cast<float>(deviation[0]) + 1;
  }

  cv::Mat1f ink;
};

/// Thins or thickens the ridges by up to a pixel on each side.
void change_pressure(Random& random, InkLayer& layer) {
  const float change = random.within(1);
  cv::Mat1f changed;
  const bool square = random.chance(0.5F);
  cv::morphologyEx(layer.ink, changed, change > 0 ? cv::MORPH_DILATE : cv::MORPH_ERODE,
                   cv::getStructuringElement(square ? cv::MORPH_RECT : cv::MORPH_CROSS, {3, 3}));
  const float share = std::min(1.5F * std::abs(change), 1.F);
  cv::addWeighted(layer.ink, 1 - share, changed, share, 0, layer.ink);
  const float moisture = layer.wetness - layer.dryness + std::copysign(share, change) * (square ? 0.55F : 0.4F);
  layer.dryness = saturate(-moisture);
  layer.wetness = saturate(moisture);
}

/// True ridges fade too, but gradually: to one side, in patches, or towards the finger's edge.
void fade(Random& random, InkLayer& layer) {
  const cv::Size cells = layer.finger.size();
  cv::Mat1f pressure = gains(random, cells, 0);
  pressure += synth::smooth_noise(random, cells, random.uniform(10, 25)) * 0.1;
  cv::Mat1f dome = layer.finger.clone();
  cv::rectangle(dome, {{}, cells}, 0, 8);
  synth::blur(dome, random.uniform(6, 16));
  pressure += dome * random.uniform(0, 2);
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(pressure, mean, deviation, layer.finger > 0.5F);
  const float depth = random.uniform(0.15F, 0.65F);
  for (float& gain : pressure) {
    const auto above_usual = static_cast<float>((gain - mean[0]) / (deviation[0] + 0.02));
    gain = std::clamp(std::exp(depth * (above_usual - 0.7F)), 0.12F, 1.15F);
  }
  layer.ink = layer.ink.mul(to_pixels(pressure, layer.ink.size()));
  if (random.chance(0.3F)) {  // A soft lens, and skin that darkens the glass most where it presses hardest.
    synth::blur(layer.ink, random.uniform(0.6F, 1.5F));
    const cv::Mat1f shade = pressure.mul(dome, random.uniform(0, 1) * std::min(layer.contrast() / layer.paper, 0.25F));
    layer.ink += to_pixels(shade, layer.ink.size()).mul(layer.paper - layer.ink);
  }
}

/// A blot or a gap that hides the ridges.
void add_blot(Random& random, InkLayer& layer) {
  cv::Mat1f covered(layer.finger.size(), 0);
  const cv::Point centre{random.integer(0, covered.cols), random.integer(0, covered.rows)};
  cv::ellipse(covered, centre, {random.integer(3, 16), random.integer(3, 16)}, 0, 0, 360, 1, cv::FILLED);
  synth::blur(covered, random.uniform(0.4F, 2));
  const float level = random.chance(0.4F) ? 0 : random.uniform(0, layer.paper);
  layer.ink += to_pixels(covered, layer.ink.size()).mul(level - layer.ink);
  layer.clarity = layer.clarity.mul(1 - covered);
  layer.residue = layer.residue.mul(1 - covered);
}

/// A joint's crease, which parts a finger in two.
void cut_crease(Random& random, InkLayer& layer) {
  cv::Mat1f kept(layer.finger.size(), 1);
  const int y = random.integer(kept.rows / 2, kept.rows - 8);
  const int rise = random.integer(-20, 20);
  cv::line(kept, {0, y}, {kept.cols, y + rise}, 0, random.integer(1, 4));
  synth::blur(kept, 0.7F);
  layer.ink = layer.ink.mul(to_pixels(kept, layer.ink.size()));
  synth::blur(kept, 1.2F);
  layer.clarity = layer.clarity.mul(kept);
}

/// A smaller sensor, whose edges cut the finger.
void cut_sides(Random& random, InkLayer& layer) {
  const cv::Size size = layer.finger.size();
  const cv::Point first{random.integer(0, size.width / 4), random.integer(0, size.height / 4)};
  const cv::Point last{size.width - random.integer(0, size.width / 4),
                       size.height - random.integer(0, size.height / 4)};
  layer.crop({first, last});
}

/// Lays `other` somewhere from nearly under the finger to well clear of it.
void lay_beside(Random& random, InkLayer& layer, InkLayer other) {
  const bool is_finger = random.chance(0.08F);
  const float share = is_finger              ? random.uniform(0.85F, 1.1F)
                      : random.chance(0.25F) ? random.log_uniform(0.025F, 0.25F)
                                             : random.uniform(0.25F, 0.64F);
  if (random.chance(0.3F)) synth::blur(other.ink, random.uniform(0.6F, 1.6F));
  const float gain = std::min(share * layer.contrast() / other.contrast(), 1.5F);
  if (random.chance(0.7F)) {  // Without its own scanner's shading.
    cv::Mat1f around;
    cv::dilate(other.finger + other.residue, around, cv::Mat(), {-1, -1}, 3);
    synth::blur(around, 1.5F);
    other.ink = other.ink.mul(to_pixels(around, other.ink.size()));
  }

  const cv::Rect own({}, layer.finger.size());
  const float angle = random.chance(0.6F) ? random.normal(0, 0.15F) : random.within(synth::kPi);
  const float side = random.sign();
  const float reach = side * random.uniform(is_finger ? 0.7F : 0.25F, 1.05F);
  const cv::Rect theirs = cv::Rect({}, other.finger.size()) + cv::Point(cvRound(reach * own.width * std::cos(angle)),
                                                                        cvRound(reach * own.height * std::sin(angle)));
  const cv::Rect both = own | theirs;
  layer.widen(both);
  other.widen(both - theirs.tl());

  if (random.chance(0.25F)) {  // Two pictures side by side, each on its own paper.
    const cv::Rect kept = own - both.tl();
    other.finger(kept) = 0;
    other.ink += random.uniform(layer.paper - 255, 0) / gain;
    other.ink(cv::Rect(kept.tl() * kCell, kept.size() * kCell)) = 0;
  }

  const float wiped = random.chance(0.5F) ? 0 : random.uniform(0.5F, 1);
  cv::Mat1f left = gain * (1 - wiped * layer.finger);
  synth::blur(left, 1);
  other.ink = other.ink.mul(to_pixels(left, other.ink.size()));
  if (random.chance(0.5F)) {
    layer.ink += other.ink - layer.ink.mul(other.ink, 1 / layer.paper);
  } else {
    layer.ink = cv::max(layer.ink, other.ink) + cv::min(cv::min(layer.ink, other.ink), 0);
  }
  if (is_finger) {
    other.clarity.copyTo(layer.clarity, other.finger > layer.finger);
    layer.finger = cv::max(layer.finger, other.finger);
    layer.dryness = layer.wetness = -1;
  }
  layer.residue = cv::min(cv::Mat1f(layer.residue + other.finger), cv::Mat1f(1 - layer.finger));
}

/// Dried grease and dust, mostly where the finger is not.
void add_grime(Random& random, InkLayer& layer) {
  const float strength = random.uniform(0.05F, 0.6F) * layer.contrast();
  cv::Mat1f where = gains(random, layer.finger.size(), 0).mul(1 - 0.7F * layer.finger, strength);
  const cv::Size2f grain{random.log_uniform(2, 8), random.log_uniform(2, 8)};
  layer.ink += synth::smooth_noise(random, layer.ink.size(), grain).mul(to_pixels(where, layer.ink.size()));
}

/// Warmth and moisture shade the sensor around a finger, and stains shade it anywhere.
void add_halo(Random& random, InkLayer& layer) {
  cv::Mat1f halo;
  cv::dilate(layer.finger, halo, cv::Mat(), {-1, -1}, random.integer(2, 9));
  synth::blur(halo, random.uniform(1, 4));
  const cv::Mat1f stains = synth::smooth_noise(random, halo.size(), random.uniform(8, 40));
  const cv::Mat1f depth = random.uniform(-0.3F, 1) + 0.5 * stains;
  const cv::Mat1f shade = depth.mul(halo + 0.3).mul(1 - layer.finger, std::min(layer.contrast(), 0.3F * layer.paper));
  layer.ink += to_pixels(shade, layer.ink.size());
}

/// Inks the finger unevenly on a card, among writing and holes, and cuts it out as a slap's segmentation does. A card
/// is used once, so it has no residue, however faint a part of the print is.
void put_on_card(Random& random, InkLayer& layer) {
  cv::Mat1f touched;
  cv::dilate(layer.finger, touched, cv::Mat());
  synth::blur(touched, 1);
  if (random.chance(0.25F)) {  // Too much ink fills the valleys.
    const cv::Mat1f flood = gains(random, touched.size(), 0).mul(layer.finger, random.uniform(0.3F, 0.8F));
    layer.ink += to_pixels(flood, layer.ink.size()).mul(0.85F * layer.paper - layer.ink);
    layer.dryness = layer.wetness = -1;
  }
  layer.ink = layer.ink.mul(to_pixels(touched.mul(uneven_inking(random.fork(), layer.finger)), layer.ink.size()));
  layer.residue = 0;
  const cv::Rect around = cv::boundingRect(layer.finger > 0.5F) + cv::Point(-4, -4) + cv::Size(8, 8);
  const cv::Rect cut = around & cv::Rect({}, layer.finger.size());
  if (std::min(cut.width, cut.height) >= 40 && random.chance(0.7F)) layer.crop(cut);

  const auto [writing, holes] = mark_card(random.fork(), layer.ink.size());
  layer.ink = layer.paper - cv::Mat1f(layer.paper - layer.ink).mul(1 - writing).mul(1 - holes);
  const float grain = random.uniform(1, 4);
  layer.ink += grain * synth::smooth_noise(random, layer.ink.size(), 1.5F);
  cv::Mat1f covered;
  cv::resize(writing, covered, layer.finger.size(), 0, 0, cv::INTER_AREA);
  synth::blur(covered, 1);
  layer.clarity = layer.clarity.mul(cv::max(1 - 5 * covered, 0));
  cv::resize(holes, covered, layer.finger.size(), 0, 0, cv::INTER_AREA);
  layer.finger = layer.finger.mul(1 - covered);
}

/// Covers a strip along one side with one grey, as a sensor's rim or a program's padding does.
void add_rim(Random& random, LabelledScan& scan) {
  const cv::Size size = scan.finger.size();
  const int depth = random.chance(0.5F) ? 1 : random.integer(2, 18);
  const std::array<cv::Rect, 4> sides{cv::Rect(0, 0, size.width, depth), cv::Rect(0, 0, depth, size.height),
                                      cv::Rect(0, size.height - depth, size.width, depth),
                                      cv::Rect(size.width - depth, 0, depth, size.height)};
  const cv::Rect side = sides.at(random.integer(0, 3));
  scan.image(cv::Rect(side.tl() * kCell, side.size() * kCell)) = random.chance(0.4F) ? 255 : random.integer(0, 255);
  scan.finger(side) = 0;
  scan.residue(side) = 0;
}

void bend_tones(Random& random, cv::Mat1b& image) {
  const float gamma = random.log_uniform(0.6F, 1.7F);
  const float black = random.chance(0.3F) ? random.uniform(0, 130) : 0;
  const float white = random.chance(0.3F) ? random.uniform(200, 290) : 255;
  cv::Mat1b table(1, 256);
  for (int level = 0; level < 256; ++level) {
    table(level) =
        cv::saturate_cast<std::uint8_t>(synth::mix(black, white, std::pow(static_cast<float>(level) / 255, gamma)));
  }
  cv::LUT(image, table, image);
}

}  // namespace

LabelledScan augment(Random random, const LabelledScan& press, const LabelledScan& other) {
  InkLayer layer(press);
  if (random.chance(0.2F)) change_pressure(random, layer);
  const bool is_card = cv::countNonZero(layer.residue) == 0 && random.chance(0.4F);
  if (!is_card && random.chance(0.5F)) fade(random, layer);
  if (random.chance(0.12F)) cut_crease(random, layer);
  if (random.chance(0.1F)) add_blot(random, layer);
  if (random.chance(0.2F)) add_halo(random, layer);
  if (random.chance(0.2F)) cut_sides(random, layer);
  if (is_card) {
    put_on_card(random, layer);
  } else if (random.chance(0.7F)) {
    InkLayer beside(other);
    if (random.chance(0.15F)) change_pressure(random, beside);
    if (random.chance(0.25F)) fade(random, beside);
    if (random.chance(0.2F)) cut_sides(random, beside);
    lay_beside(random, layer, std::move(beside));
  }
  if (random.chance(0.3F)) add_grime(random, layer);
  if (random.chance(0.04F)) {  // An empty sensor, or a page of text.
    const bool is_page = random.chance(0.6F);
    const float noise = random.log_uniform(1, is_page ? 5 : 40);
    layer.ink = noise * synth::smooth_noise(random, layer.ink.size(), random.log_uniform(1, 4)) + noise;
    if (is_page) {
      cv::Mat1f letters = 255 - synth::page_of_text(random, layer.ink.size());
      synth::blur(letters, random.uniform(0.5F, 1.2F));
      layer.ink += letters * (random.uniform(0.4F, 0.95F) * layer.paper / 255);
    }
    layer.finger = layer.residue = cv::Mat1f(layer.finger.size(), 0);
  }

  cv::Mat1f light = layer.paper - layer.ink;
  if (random.chance(0.35F)) light = light.mul(gains(random, light.size(), random.uniform(0.5F, 0.9F)));
  if (random.chance(0.3F)) {
    const float noise = random.uniform(1, 5);
    cv::scaleAdd(synth::white_noise(random, light.size()), noise, light, light);
  }
  LabelledScan scan = layer;
  scan.image = cv::Mat1b();
  light.convertTo(scan.image, CV_8U);
  if (random.chance(0.4F)) bend_tones(random, scan.image);
  while (random.chance(0.2F)) add_rim(random, scan);
  if (random.chance(0.08F)) {  // A negative.
    scan.image = 255 - scan.image;
    scan.dryness = scan.wetness = -1;
  }
  return scan;
}

}  // namespace ridgeq::train
