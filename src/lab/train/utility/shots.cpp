#include "lab/train/utility/shots.hpp"

#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "image/sampling.hpp"
#include "prepare/prepare.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::train {
namespace {

constexpr std::uint64_t kStream = 0x5E5510A5;  // Apart from the generator's own streams.

std::vector<match::plain::Point> minutiae_among(const std::vector<synth::Landmark>& landmarks) {
  std::vector<match::plain::Point> points;
  for (const synth::Landmark& mark : landmarks) {
    if (mark.is_minutia()) points.push_back({{mark.at.x, mark.at.y}, {mark.direction.x, mark.direction.y}});
  }
  return points;
}

/// `scale` is the picture's resolution over 500 ppi.
cv::Mat1b changed(synth::Random random, const cv::Mat1b& picture, Change change, float scale) {
  cv::Mat1b copy;
  switch (change) {
    case Change::none:
      return picture;
    case Change::cropped:
      return picture({cv::Point{random.integer(1, 5), random.integer(1, 5)}, cv::Point(picture.size())});
    case Change::compressed:
      return as_mat(decode(encode_wsq(image_view(picture))).front().capture.view()).clone();
    case Change::blurred:
      cv::GaussianBlur(picture, copy, {}, scale * random.log_uniform(0.5F, 2));
      return copy;
    case Change::noisy: {
      const float deviation = random.log_uniform(2, 25);
      cv::add(picture, deviation * synth::white_noise(random, picture.size()), copy, cv::noArray(), CV_8U);
      return copy;
    }
    case Change::darkened:
      return picture * random.uniform(0.25F, 0.9F);
    case Change::sharpened: {
      cv::GaussianBlur(picture, copy, {}, scale * random.uniform(0.7F, 1.3F));
      const float amount = random.uniform(0.5F, 2.5F);
      cv::addWeighted(picture, 1 + amount, copy, -amount, 0, copy);
      return copy;
    }
  }
  return copy;
}

/// The generator's prints, with what real sets showed it to lack: people place their fingers less well, devices stray
/// further from 500 ppi, and moist or firmly pressed skin sticks to the glass and is dragged, where dry skin slides.
synth::Print careless_print(synth::Random random, synth::Random person, const synth::Finger& finger,
                            synth::Range quality) {
  synth::Scanner scanner = finger.scanner;
  scanner.scale *= person.log_uniform(0.93F, 1.2F);
  scanner.bias -= person.uniform(0, 0.25F);
  const int drawn = random.integer(quality.low, quality.high);
  synth::PrintCauses causes = print_causes(random.fork(), drawn);
  causes.dry *= 0.85F;
  if (const float firmness = random.normal(0, 0.35F); firmness > 0) {
    causes.hard_press = std::min(causes.hard_press + firmness, 1.F);
  } else {
    causes.light_press = std::min(causes.light_press - 0.7F * firmness, 1.F);
  }
  const float grip = causes.hard_press + causes.wet - causes.light_press - causes.dry;
  causes.distortion = std::max(0.F, 0.6F * causes.distortion + (0.25F + grip) * random.uniform(0.3F, 1.1F));
  causes.rotation = std::max(causes.rotation, std::abs(random.normal(0, 0.22F)));
  synth::Master master = finger.master;
  master.centre += cv::Point2f{random.normal(0, 28), random.normal(-18, 38)};
  return take_print(random.fork(), master, scanner, {causes});
}

Shot prepared_shot(const cv::Mat1b& photo, const locate::Fingertip& fingertip,
                   const std::vector<synth::Landmark>& marks) {
  const prepare::FingertipPrint made = prepare::make_print(image_view(photo), fingertip);
  const auto to_photo = [&](cv::Point2f at) { return transformed(made.crop_to_photo, made.unrolling.to_crop(at)); };
  const cv::Point2f middle = cv::Point(made.print.size()) / 2;
  return {made.print, made.crop, minutiae_among(synth::project(marks, to_photo, middle, made.print < 255))};
}

}  // namespace

Session::Session(Input input, synth::Options population, const synth::Finger& finger, int capture)
    : random_(population.seed,
              {kStream, static_cast<std::uint64_t>(finger.number), static_cast<std::uint64_t>(capture)}) {
  // Some people's captures are all poor.
  synth::Random person(population.seed, {kStream, static_cast<std::uint64_t>(finger.number)});
  const int lowest = person.integer(15, 60);
  population.quality = {lowest, std::min(lowest + person.integer(30, 80), 100)};
  population.framing = synth::Framing::fingertip;
  if (input == Input::photo) {
    photo_ = photograph(population, finger, capture);
  } else {
    print_ = careless_print(random_.fork(), person, finger, population.quality);
  }
}

Shot Session::shot(Change change) const {
  if (!print_.image.empty()) return {changed(random_, print_.image, change, 1), {}, minutiae_among(print_.landmarks)};
  cv::Mat1b grey;
  cv::cvtColor(as_mat(photo_.image.view()), grey, cv::COLOR_RGB2GRAY);
  return prepared_shot(changed(random_, grey, change, photo_.ppi / 500), photo_.fingertip, photo_.landmarks);
}

Shot decoy_shot(synth::Random random, Input input) {
  const cv::Mat1b picture = make_decoy(random.fork());
  if (input == Input::print) return {picture, {}, {}};
  const cv::Point2f size = cv::Point(picture.size());
  locate::Fingertip fingertip;
  fingertip.tip = {size.x / 2, 0};
  fingertip.direction = {0, -1};
  fingertip.length = size.y - 1;
  fingertip.width = std::min(size.x - 1, size.y / 1.3F);
  const float left = (size.x - fingertip.width) / 2;
  fingertip.outline = {{left, size.y - 1}, {left, 0}, {size.x - left, 0}, {size.x - left, size.y - 1}};
  return prepared_shot(picture, fingertip, {});
}

}  // namespace ridgeq::train
