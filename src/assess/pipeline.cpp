// The way from a capture to its assessments.

#include "assess/pipeline.hpp"

#include "assess/guards.hpp"
#include "assess/reported_measures.hpp"
#include "catalogue/selection.hpp"
#include "core/base/text.hpp"
#include "core/quality/analysed.hpp"
#include "core/quality/feedback/cause.hpp"
#include "core/quality/utility.hpp"

namespace ridgeq::pipeline {

namespace {

void add_message(Assessment& assessment, std::string_view message) {
  assessment.message += concat(assessment.message.empty() ? "" : "; ", message);
}

std::optional<int> threshold_for(Input input, const Model& model, const AssessOptions& options) {
  if (model.input().value_or(input) != input) return std::nullopt;
  return options.min_score ? options.min_score : model.threshold(input);
}

bool is_good_enough(const Assessment& assessment, const Model& model, const AssessOptions& options) {
  const std::optional<int> threshold = threshold_for(*assessment.input, model, options);
  return threshold && assessment.score >= threshold;
}

/// A finger that check_fingers has refused keeps its `retake`.
void give_verdict(Assessment& assessment, const Model& model, const AssessOptions& options) {
  if (model.input() && model.input() != assessment.input) {
    add_message(assessment, concat("the model is for ", code(*model.input()), "s, so a ", code(*assessment.input),
                                   " gets no verdict"));
  } else if (!assessment.verdict && threshold_for(*assessment.input, model, options)) {
    assessment.verdict = is_good_enough(assessment, model, options) ? Verdict::accept : Verdict::retake;
  }
}

/// A print's feedback needs only the first step of the analysis, and so does a model that has its own measures.
feedback::PrintConditions conditions_of_print(measures::Sample& sample, const Model& model,
                                              const AssessOptions& options) {
  if (options.keep_ridge_map || std::ranges::count(model.measures(), quality::kFamily.name, &MeasureName::family) > 0)
    return feedback::measure_print(quality::ridge_map_of(sample).segmentation);
  return feedback::measure_print(segment::segment_print(sample.print()));
}

}  // namespace

Assessment score(const FoundFinger& finger, measures::Sample& sample, const Model& model,
                 const AssessOptions& options) {
  Assessment assessment = finger.assessment;
  const bool is_photo = finger.photographed.has_value();
  const Model fitting = model.for_input(*assessment.input);
  const measures::Measured measured = measures::Selection(fitting.measures()).measure(sample);

  // A finger that is there, but shows too few ridges to measure, will not match: that is a score of 0.
  assessment.score = measured ? fitting.score(measured.values) : 0;
  if (!measured) add_message(assessment, is_photo ? "too few ridges show to be measured" : describe(measured.refusal));
  give_verdict(assessment, fitting, options);

  const auto advise = [&](const auto& conditions, std::vector<Feedback> faults) {
    if (faults.empty() && assessment.feedback.empty() && assessment.verdict == Verdict::retake)
      faults.push_back(cause_of_low_score(quality::ridge_map_of(sample), conditions));
    assessment.feedback.insert(assessment.feedback.end(), faults.begin(), faults.end());
  };
  if (is_photo) {
    // A photo's faults count only where they cost it the score, and those of a nail's side do not matter.
    if (!is_good_enough(assessment, fitting, options) &&
        std::ranges::count(assessment.feedback, Feedback::nail_side) == 0) {
      const auto& [photo, fingertip, prepared] = *finger.photographed;
      const feedback::PhotoConditions conditions =
          feedback::measure_photo(photo, fingertip, prepared, quality::ridge_map_of(sample));
      advise(conditions, for_photo(conditions));
    }
  } else if (const feedback::PrintConditions conditions = conditions_of_print(sample, fitting, options);
             conditions.shows_finger()) {
    advise(conditions, for_print(conditions));
  } else {
    if (measured) add_message(assessment, "no part of the image shows a finger's ridges");
    assessment.status = Status::no_finger;
    assessment.finger = assessment.score = std::nullopt;
    assessment.verdict = Verdict::retake;
    return assessment;
  }
  if (options.measures) assessment.measures = measure_for_report(sample, model);
  return assessment;
}

FoundFingers find_fingers(const Source& source, const AssessOptions& options) {
  check(options);
  check(source.image);
  if (std::string excess = excess_of(source.image); !excess.empty()) return {{}, {}, std::move(excess)};
  if (kind_of_input(source, options) == Input::photo) return {Input::photo, fingers_of_photo(source, options), {}};
  FoundFingers found{Input::print, fingers_of_print(source, options), {}};
  if (found.fingers.empty()) {
    found.too_large = concat("the scan has over ", static_cast<int>(contact::kMaxScanPixels / 1e6),
                             " megapixels at 500 ppi; crop it, or give its true resolution");
  }
  return found;
}

std::vector<Assessment> run(const Source& source, const Model* model, const AssessOptions& options) {
  AssessOptions finding = options;
  if (model != nullptr) finding.preparation = model->preparation();
  auto [input, fingers, too_large] = find_fingers(source, finding);
  if (!too_large.empty()) return {failure(Status::too_large, too_large)};
  if (fingers.empty()) return {photo_without_finger()};

  std::vector<Assessment> assessments;
  for (FoundFinger& finger : fingers) {
    finger.assessment.finger = static_cast<int>(assessments.size()) + 1;
    measures::Sample sample = finger.sample();
    Assessment assessment = model != nullptr ? score(finger, sample, *model, options) : finger.assessment;
    if (model == nullptr || options.keep_print) assessment.print = std::make_shared<Image>(to_image(finger.print()));
    if (options.keep_ridge_map) assessment.ridge_map = sample.shared<quality::Analysed>().map;
    assessments.push_back(std::move(assessment));
  }
  return assessments;
}

}  // namespace ridgeq::pipeline
