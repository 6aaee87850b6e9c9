#include "assess/scorer.hpp"

#include <algorithm>
#include <limits>

#include "assess/feedback/print_feedback.hpp"
#include "image/opencv.hpp"
#include "measures/catalogue.hpp"
#include "measures/segmented.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq {
namespace {

// The ISO measures come in the model's edition, so that they are the ones that it saw.
std::vector<MeasureName> reported_measures(const Model& model) {
  std::vector<MeasureName> used = model.for_photos().measures();
  const Model for_prints = model.for_prints();
  used.insert(used.end(), for_prints.measures().begin(), for_prints.measures().end());
  const auto iso = std::ranges::find(used, "iso", &MeasureName::family);
  std::vector<MeasureName> names = measures::names_of("iso", iso == used.end() ? "2.3" : iso->edition);
  for (const MeasureName& measure : used) {
    if (std::ranges::count(names, measure.name, &MeasureName::name) != 0) continue;
    std::ranges::move(measures::names_of(measure.family, measure.edition), std::back_inserter(names));
  }
  return names;
}

// A family at a time, since one may refuse a sample that another measures.
std::vector<double> measure_all(std::span<const MeasureName> names, measures::Sample& sample) {
  std::vector<double> values;
  for (auto first = names.begin(); first != names.end();) {
    const auto last = std::find_if(first, names.end(), [&](const auto& name) { return name.family != first->family; });
    const measures::Measured measured = measures::Selection({first, last}).measure(sample);
    values.insert(values.end(), measured.values.begin(), measured.values.end());
    values.resize(last - names.begin(), std::numeric_limits<double>::quiet_NaN());
    first = last;
  }
  return values;
}

}  // namespace

std::vector<std::string> measure_names(const Model& model) {
  std::vector<std::string> names;
  for (MeasureName& measure : reported_measures(model)) names.push_back(std::move(measure.name));
  return names;
}

void pipeline::score(Finger& finger, const Model& model, bool keep_measures) {
  Assessment& assessment = finger.assessment;
  const bool is_photo = assessment.input == Input::photo;
  const Model fitting = is_photo ? model.for_photos() : model.for_prints();
  measures::Sample sample(grey_view(finger.print), is_photo ? grey_view(finger.plain) : GreyView());
  const measures::Measured measured = measures::Selection(fitting.measures()).measure(sample);

  if (!is_photo) {
    const feedback::PrintConditions conditions = feedback::measure_print(sample.shared<measures::Segmented>());
    const bool looks_empty =
        measured.refusal == measures::Refusal::blank || measured.refusal == measures::Refusal::little_foreground;
    if (looks_empty && !conditions.shows_finger()) {
      assessment.status = Status::no_finger;
      assessment.finger.reset();
      assessment.message = describe(measured.refusal);
      return;
    }
    assessment.feedback = feedback::for_print(conditions);
  }

  // A finger that is there, but shows too few ridges to measure, will not match: that is a score of 0.
  assessment.score = measured ? fitting.score(measured.values) : 0;
  if (!measured) assessment.message = is_photo ? "too few ridges show to be measured" : describe(measured.refusal);
  if (keep_measures) assessment.measures = measure_all(reported_measures(model), sample);
}

}  // namespace ridgeq
