// The way from a capture to its assessments.

#include "assess/pipeline.hpp"

#include <fmt/core.h>

#include "assess/feedback/print_feedback.hpp"
#include "assess/guards.hpp"
#include "assess/reported_measures.hpp"
#include "image/opencv.hpp"
#include "locate/locate.hpp"
#include "measures/catalogue.hpp"
#include "measures/segmented.hpp"
#include "prepare/prepare.hpp"

namespace ridgeq::pipeline {

namespace {

void give_verdict(Assessment& assessment, const Model& model, const AssessOptions& options) {
  if (model.input() && model.input() != assessment.input) {
    assessment.message +=
        fmt::format("{}the model is for {}s, so a {} gets no verdict", assessment.message.empty() ? "" : "; ",
                    code(*model.input()), code(*assessment.input));
  } else if (const std::optional<int> threshold =
                 options.min_score ? options.min_score : model.threshold(*assessment.input)) {
    assessment.verdict = assessment.score >= threshold ? Verdict::accept : Verdict::retake;
  }
}

}  // namespace

Found find_fingers(const Source& source, const AssessOptions& options) {
  check(options);
  check(source.image);
  keep_opencv_on_this_thread();
  if (kind_of_input(source, options) == Input::print) return {Input::print, fingers_of_print(source, options)};

  ImageView photo = source.image;
  photo.mirrored |= options.mirrored;
  std::vector<Finger> fingers;
  for (const locate::Fingertip& fingertip : locate::find_fingertips(photo)) {
    fingers.push_back(finger_of_photo(photo, fingertip, prepare::make_print(photo, fingertip)));
  }
  AssessOptions naming = options;
  if (!naming.position && source.capture != nullptr) naming.position = source.capture->position;
  name_fingers(fingers, photo.mirrored, naming);
  return {Input::photo, std::move(fingers)};
}

void score(Finger& finger, const Model& model, const AssessOptions& options) {
  Assessment& assessment = finger.assessment;
  const bool is_photo = assessment.input == Input::photo;
  const Model fitting = model.for_input(*assessment.input);
  measures::Sample sample(grey_view(finger.print), is_photo ? grey_view(finger.plain) : GreyView());
  const measures::Measured measured = measures::Selection(fitting.measures()).measure(sample);

  if (!is_photo) {
    const feedback::PrintConditions conditions = feedback::measure_print(sample.shared<measures::Segmented>());
    const bool looks_empty =
        measured.refusal == measures::Refusal::blank || measured.refusal == measures::Refusal::little_foreground;
    if (looks_empty && !conditions.shows_finger()) {
      assessment.status = Status::no_finger;
      assessment.finger.reset();
      assessment.verdict = Verdict::retake;
      assessment.message = describe(measured.refusal);
      return;
    }
    assessment.feedback = feedback::for_print(conditions);
  }

  // A finger that is there, but shows too few ridges to measure, will not match: that is a score of 0.
  assessment.score = measured ? fitting.score(measured.values) : 0;
  if (!measured) assessment.message = is_photo ? "too few ridges show to be measured" : describe(measured.refusal);
  give_verdict(assessment, fitting, options);
  if (options.measures) assessment.measures = measure_for_report(sample, model);
}

std::vector<Assessment> run(const Source& source, const Model* model, const AssessOptions& options) try {
  auto [input, fingers] = find_fingers(source, options);
  if (fingers.empty()) return {photo_without_finger()};

  std::vector<Assessment> assessments;
  for (Finger& finger : fingers) {
    finger.assessment.input = input;
    finger.assessment.finger = static_cast<int>(assessments.size()) + 1;
    if (model != nullptr) score(finger, *model, options);
    if (model == nullptr || options.keep_print)
      finger.assessment.print = std::make_shared<Image>(to_image(finger.print));
    assessments.push_back(std::move(finger.assessment));
  }
  return assessments;
} catch (const TooLarge& refusal) {
  return {failure(Status::too_large, refusal.what())};
}

}  // namespace ridgeq::pipeline
