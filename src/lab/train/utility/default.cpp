#include <fmt/core.h>

#include "image/opencv.hpp"
#include "lab/train/utility/fit.hpp"
#include "lab/train/utility/own_sensor.hpp"
#include "lab/train/utility/shots.hpp"

namespace ridgeq::train {
namespace {

constexpr int kCapturesOfAFinger = 8;
constexpr std::size_t kUnits = 8;
constexpr int kFolds = 4;
constexpr float kPull =
    0.02F;  // So strong a one gives up a little on synthetic captures, and does better on real ones.

struct Design {
  int samples;
  std::vector<std::string> measures;
  double own_weight;           ///< Of ridgeq's matcher in the Panel.
  std::vector<double> shares;  ///< Of the pairs, below each level.
  /// What two captures score that are as often as not in the worst tenth of the pairs, and above the last level.
  double poor_score;
  double good_score;
  float steadiness;
  float drop;
};

Design design_for(Input input) {
  if (input == Input::photo) {
    return {.samples = 2000,
            .measures = {"Minutiae_PlainLinks", "Minutiae_Trusted", "Minutiae_TrustedLinks", "Ridges_Area",
                         "Ridges_Contrast"},
            .own_weight = 0.15,
            .shares = {0.02, 0.05, 0.1, 0.2, 0.4, 0.7},
            .poor_score = 11,
            .good_score = 91,
            .steadiness = 4,
            .drop = 0.2F};
  }
  return {.samples = 4800,
          .measures = {"Minutiae_PlainLinks", "Minutiae_Trusted", "Minutiae_TrustedLinks", "Minutiae_Confirmed",
                       "Centre_Flank", "Stretch_Spread", "Ridges_Coherence", "Ridges_Steepness", "Ridges_Detail",
                       "Ridges_Thickness", "Ridges_Slant", "Ridges_Contrast", "Ridges_Grey"},
          .own_weight = 0.5,
          .shares = {0.05, 0.1, 0.2, 0.4, 0.7},
          .poor_score = 21,
          .good_score = 83,
          .steadiness = 8,
          .drop = 0.4F};
}

Cohort cohort_of(Input input, const Design& design, const measures::Selection& selection,
                 const synth::Options& population, const synth::Finger& finger) {
  Cohort cohort;
  const auto add = [&](const Shot& shot) {
    return cohort.add(measure(selection, grey_view(shot.print), grey_view(shot.plain)), finger.number);
  };
  std::vector<std::pair<std::uint32_t, Panel>> mates;
  for (int capture = 1; capture <= kCapturesOfAFinger; ++capture) {
    const Session session(input, population, finger, capture);
    const Shot shot = session.shot();
    const std::uint32_t index = add(shot);
    Panel panel(grey_view(shot.print));
    for (const auto& [mate, other] : mates)
      cohort.mated.push_back({other.compare_with(panel, design.own_weight), mate, index});
    mates.emplace_back(index, std::move(panel));

    if (capture > static_cast<int>(Change::sharpened)) continue;
    const auto change = static_cast<Change>(capture);
    const std::uint32_t copy = add(session.shot(change));
    // Many real sensors are sharper than the generator's. Beside a sharpened copy, the original is the blurred one.
    cohort.copies.push_back(change == Change::sharpened ? Cohort::Copy{copy, index}
                                                        : Cohort::Copy{index, copy, change <= Change::compressed});
  }
  return cohort;
}

model::Network fit(const Cohort& cohort, const Design& design, synth::Random random) {
  Rows rows;
  for (const std::vector<float>& inputs : cohort.inputs) {
    if (!inputs.empty()) rows.emplace_back(inputs);
  }
  Learner learner(fresh_network(random.fork(), rows, kUnits, 1), kPull);
  const std::vector<float> bars = fit_to_pairs(
      random.fork(), cohort,
      {.levels = levels_of(cohort, design.shares), .steadiness = design.steadiness, .drop = design.drop}, learner);
  const auto odds = [](double score) { return std::log(score / (100 - score)); };
  const float poor = bars[std::ranges::find(design.shares, 0.1) - design.shares.begin()];
  const double gain = (odds(design.good_score) - odds(design.poor_score)) / (bars.back() - poor);
  rescale(learner.network, gain, odds(design.poor_score) - gain * poor);
  return learner.network;
}

}  // namespace

Trained train_default(const Options& options) {
  if (!options.labels.empty())
    throw Error("default learns from how captures match, not from labels; give the captures' folder");
  if (!options.captures.empty() || !options.comparisons.empty()) return fit_own_sensor(options);
  const Input input = options.input.value_or(Input::print);
  const Design design = design_for(input);
  std::vector<MeasureName> names;
  for (const std::string& name : design.measures) names.push_back({"utility", "1", name});
  const measures::Selection selection(names);

  const int fingers = options.samples.value_or(design.samples) / kCapturesOfAFinger;
  const auto of_finger = [&](const synth::Options& population, const synth::Finger& finger) {
    return std::vector{cohort_of(input, design, selection, population, finger)};
  };
  Cohort cohort;
  for (Cohort& part : sample_fingers(options, {}, fingers, of_finger)) cohort.append(std::move(part));
  cohort.add_decoys(options, input, selection, 3 * static_cast<std::size_t>(fingers) / 2);

  const std::vector<double> trial =
      outputs_for(fit(cohort.part(0, kFolds, false), design, synth::Random(options.seed)), cohort);
  const model::Network network = fit(cohort, design, synth::Random(options.seed));
  Summary summary;
  summary.figures = {{"fingers", static_cast<double>(fingers)},
                     {"mated pairs", static_cast<double>(cohort.mated.size())},
                     {"regret on held-out fingers", regret_of(trial, cohort.part(0, kFolds, true)), 3}};
  summary.importance = importance_of(network, cohort, names);
  const std::string description =
      fmt::format("Fitted to how {} synthetic {} match their mates, seed {}", fingers * kCapturesOfAFinger,
                  input == Input::photo ? "photos" : "prints", options.seed);
  return {{"default", description, names, model::kNetworkKind, model::pack_network(network)}, summary};
}

}  // namespace ridgeq::train
