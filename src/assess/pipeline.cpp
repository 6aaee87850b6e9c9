// The way from a capture to its assessments.

#include "assess/finger.hpp"
#include "assess/guards.hpp"
#include "assess/scorer.hpp"
#include "image/opencv.hpp"
#include "ridgeq/assess.hpp"

namespace ridgeq {
namespace pipeline {
namespace {

// Without a model, the fingers are only prepared.
std::vector<Assessment> run(const Source& source, const Model* model, const AssessOptions& options) try {
  auto [input, fingers] = find_fingers(source, options);
  if (fingers.empty()) return {photo_without_finger()};

  std::vector<Assessment> assessments;
  for (Finger& finger : fingers) {
    finger.assessment.input = input;
    finger.assessment.finger = static_cast<int>(assessments.size()) + 1;
    if (model != nullptr) score(finger, *model, options.measures);
    if (model == nullptr || options.keep_print)
      finger.assessment.print = std::make_shared<Image>(to_image(finger.print));
    assessments.push_back(std::move(finger.assessment));
  }
  return assessments;
} catch (const TooLarge& refusal) {
  return {failure(Status::too_large, refusal.what())};
}

}  // namespace

Found find_fingers(const Source& source, const AssessOptions& options) {
  check(options);
  check(source.image);
  keep_opencv_on_this_thread();
  const Input input = kind_of_input(source, options);
  return {input, input == Input::photo ? fingers_of_photo(source, options) : fingers_of_print(source, options)};
}

}  // namespace pipeline

std::vector<Assessment> assess(const ImageView& image, const Model& model, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(image), &model, options);
}

std::vector<Assessment> assess(const Capture& capture, const Model& model, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(capture), &model, options);
}

std::vector<Assessment> prepare_prints(const ImageView& image, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(image), nullptr, options);
}

std::vector<Assessment> prepare_prints(const Capture& capture, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(capture), nullptr, options);
}

}  // namespace ridgeq
