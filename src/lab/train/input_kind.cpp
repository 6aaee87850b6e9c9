// The network that tells a photo from a print.

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "core/contact/appearance.hpp"
#include "core/model/calibrated_network.hpp"
#include "lab/synth/blur.hpp"
#include "lab/synth/card.hpp"
#include "lab/synth/noise.hpp"
#include "lab/synth/scene/scene.hpp"
#include "lab/train/dense.hpp"
#include "lab/train/examples.hpp"
#include "lab/train/recipe.hpp"
#include "lab/train/segmenter/scans.hpp"
#include "lab/train/utility/shots.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::train {
namespace {

using synth::Random;

constexpr int kSamples = 24'000;
constexpr int kSamplesOfAFinger = 40;
constexpr std::uint64_t kStream = 0x1A9D7;

cv::Mat3b in_colour(const cv::Mat1b& grey, const cv::Vec3f& ink, const cv::Vec3f& paper) {
  cv::Mat3b colours(1, 256), picture;
  for (int level = 0; level < 256; ++level) colours(level) = ink + (paper - ink) * (static_cast<float>(level) / 255);
  cv::cvtColor(grey, picture, cv::COLOR_GRAY2RGB);
  cv::LUT(picture, colours, picture);
  return picture;
}

cv::Vec3f any_colour(Random& random, float darkest, float lightest) {
  return {random.uniform(darkest, lightest), random.uniform(darkest, lightest), random.uniform(darkest, lightest)};
}

/// On a page among text, or on a screen.
cv::Mat1b on_page(Random& random, const cv::Mat1b& print) {
  const int margin = random.integer(40, 400);
  const int ground = random.chance(0.6F) ? random.integer(215, 255) : random.integer(0, 255);
  cv::Mat1b page(print.size() + cv::Size(2 * margin, 2 * margin), ground);
  if (ground > 200 && random.chance(0.5F)) {
    const cv::Mat1b part = page.rowRange(0, random.integer(margin, page.rows));
    cv::Mat1b(cv::min(part, synth::page_of_text(random, part.size()))).copyTo(part);
  }
  print.copyTo(page(cv::Rect(cv::Point{random.integer(0, 2 * margin), random.integer(0, 2 * margin)}, print.size())));
  return page;
}

cv::Mat as_saved(Random& random, cv::Mat picture) {
  if (random.chance(0.35F)) {
    const float scale = random.log_uniform(0.5F, picture.total() < 300'000 ? 2.1F : 1);
    cv::resize(picture, picture, {}, scale, scale, scale < 0.7F ? cv::INTER_AREA : cv::INTER_CUBIC);
  }
  if (!random.chance(0.15F)) return picture;
  const std::vector<std::uint8_t> jpeg = encode_jpeg(image_view(picture), random.integer(40, 95));
  return as_mat(decode(jpeg, {.colour = DecodeOptions::Colour::rgb}).front().capture.view()).clone();
}

/// As cheap optical scanners give it: soft or grainy, dark in the corners and where the finger presses.
cv::Mat1b in_dirty_light(Random random, const LabelledScan& press) {
  cv::Mat1f light = press.image, shade;
  synth::blur(light, random.uniform(0.3F, 1.7F));
  cv::Mat1f pressed = press.finger.clone();
  synth::blur(pressed, random.uniform(2, 14));
  const float pressing = random.uniform(-0.1F, 0.5F), corners = random.uniform(0, 0.7F),
              stains = random.uniform(0, 0.12F);
  const cv::Mat1f stain = synth::fractal_noise(random, pressed.size(), 25, 4);
  for (int y = 0; y < pressed.rows; ++y) {
    for (int x = 0; x < pressed.cols; ++x) {
      const float outwards = squared({2.0F * x / pressed.cols - 1, 2.0F * y / pressed.rows - 1}) / 2;
      pressed(y, x) = (1 - pressing * pressed(y, x)) * (1 - corners * outwards * outwards) * (1 + stains * stain(y, x));
    }
  }
  cv::resize(pressed, shade, light.size());
  const float grain = random.log_uniform(0.5F, 9);
  return light.mul(shade) + grain * synth::smooth_noise(random, light.size(), 1.5F);
}

cv::Mat varied_print(Random random, const cv::Mat1b& original) {
  cv::Mat1b print = original.clone();
  if (random.chance(0.3F)) print = print(cv::Rect(cv::Point(print.size()) / 5, print.size() * 3 / 5));
  if (random.chance(0.3F)) {
    const float black = random.uniform(0, 150), white = random.uniform(black + 70, 275);
    print = print * ((white - black) / 255) + black;
  }
  if (random.chance(0.08F)) print = 255 - print;
  if (random.chance(0.2F)) print = on_page(random, print);
  if (random.chance(0.65F)) return as_saved(random, print);
  const cv::Vec3f ink = any_colour(random, 0, 170);
  const cv::Vec3f yellowed = cv::Vec3f(250, 250, 250) - random.uniform(0, 1.3F) * cv::Vec3f(15, 35, 90);
  return as_saved(random, in_colour(print, ink, random.chance(0.6F) ? yellowed : any_colour(random, 190, 255)));
}

cv::Mat varied_photo(Random random, const cv::Mat3b& original) {
  cv::Mat photo = original.clone();
  if (random.chance(0.25F)) photo = photo(cv::Rect(cv::Point(photo.size()) / 8, photo.size() * 3 / 4));
  if (random.chance(0.55F)) cv::cvtColor(photo, photo, cv::COLOR_RGB2GRAY);
  if (random.chance(0.55F)) {
    cv::Mat soft;
    cv::GaussianBlur(photo, soft, {}, random.uniform(1.5F, 4));
    const float amount = random.log_uniform(1, 14);  // Real ridges are often twice as strong as the generator's.
    cv::addWeighted(photo, 1 + amount, soft, -amount, 0, photo);
  }
  if (random.chance(0.25F)) photo.convertTo(photo, -1, random.log_uniform(0.5F, 1.5F));
  if (random.chance(0.15F)) {  // Thumbnails, and fingertips cut out of a photo of the whole hand.
    const float scale = random.log_uniform(0.15F, 0.5F);
    cv::resize(photo, photo, {}, scale, scale, cv::INTER_AREA);
  }
  return as_saved(random, photo);
}

std::vector<Example> examples_of(synth::Options population, const synth::Finger& finger) {
  Random random(population.seed, {kStream, static_cast<std::uint64_t>(finger.number)});
  std::vector<Example> examples;
  const auto add = [&](Input kind, const cv::Mat& picture) {
    const contact::Appearance features = contact::appearance_of(image_view(picture));
    examples.push_back({{features.begin(), features.end()}, kind == Input::photo ? 1.0F : 0.0F, finger.number});
  };
  // Each finger has a site of its own, so that there are many devices.
  synth::Finger elsewhere = finger;
  elsewhere.number *= kFingersOfASite;
  const SiteSubject subject(population, elsewhere);
  for (const int capture : {1, 2}) {
    const cv::Mat1b print = subject.capture(Input::print, capture).print.image;
    for (int copy = 0; copy < 3; ++copy) add(Input::print, varied_print(random.fork(), print));
  }
  const std::vector<LabelledScan> presses = make_presses(random.fork(), true);
  for (std::size_t i = 0; i < 2 * presses.size(); ++i) {
    const LabelledScan& press = presses[i / 2];
    add(Input::print,
        varied_print(random.fork(), i % 2 == 0 ? in_dirty_light(random.fork(), press)
                                               : augment(random.fork(), press, presses[i / 2 ^ 1]).image));
  }
  // What a scanner gives without a finger is no photo either.
  add(Input::print, varied_print(random.fork(), synth::page_of_text(random, {500, 600})));
  const float ground = random.uniform(-20, 275), noise = random.log_uniform(0.1F, 60);
  add(Input::print, finger.number % 2 == 0 ? make_decoy(random.fork())
                                           : cv::Mat1b(ground + noise * synth::white_noise(random, {300, 300})));

  population.framing = finger.number % 4 == 0 ? synth::Framing::wide : synth::Framing::fingertip;
  population.quality = {55, 100};
  const cv::Mat3b close = as_mat(photograph(population, finger, 1).image.view()).clone();
  const scene::Shot shot = scene::random_shot(random);
  scene::Scene hand = make_scene(random, shot, {random.integer(400, 760), 760});
  if (shot == scene::Shot::crop || shot == scene::Shot::one_finger) add_prints(random, hand);
  for (const cv::Mat3b& photo : {close, render(hand)}) {
    for (int copy = 0; copy < 10; ++copy) add(Input::photo, varied_photo(random.fork(), photo));
  }
  return examples;
}

}  // namespace

Trained train_input_kind(const Options& options) {
  if (!options.labels.empty()) throw Error("input-kind learns from synthetic samples; leave out the labels");
  keep_opencv_on_this_thread();
  const int samples = options.samples.value_or(kSamples);
  const std::vector<Example> examples =
      sample_fingers(options, {}, std::max(enough_for(samples, kSamplesOfAFinger), 4), examples_of);
  const auto fit = [&](std::span<const Example> taught) {
    std::array<Rows, 2> by_kind;
    for (const Example& example : taught) by_kind[example.target > 0 ? 1 : 0].emplace_back(example.values);
    return learn_classifier(Random(options.seed), by_kind[1], by_kind[0], {32, 2, {.steps = 12'000, .pull = 3e-4F}});
  };
  const Split split = split_by_finger(examples);
  const nn::DenseNetwork trial = fit(split.training);
  const auto wrong = std::ranges::count_if(split.validation,
                                           [&](const Example& e) { return (trial(e.values) > 0) != (e.target > 0); });
  Summary summary;
  summary.figures = {
      {"pictures", static_cast<double>(examples.size())},
      {"held out: share misjudged", static_cast<double>(wrong) / static_cast<double>(split.validation.size()), 4}};
  const std::string description =
      fmt::format("Tells photos from prints; from {} synthetic pictures, seed {}", examples.size(), options.seed);
  return {{"input-kind", description, {}, "input-kind", model::pack_network(fit(examples))}, summary};
}

}  // namespace ridgeq::train
