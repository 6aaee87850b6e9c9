#include <fmt/core.h>

#include "core/model/calibrated_network.hpp"
#include "lab/train/utility/fit.hpp"
#include "lab/train/utility/out_of_distribution.hpp"
#include "lab/train/utility/own_sensor.hpp"
#include "lab/train/utility/shots.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

constexpr int kCapturesOfAFinger = 8;
constexpr int kFolds = 4;
constexpr int kDecoysAFinger = 8;
constexpr std::size_t kUnits = 8;
constexpr float kPull = 0.08F;  // So strong a one costs little on synthetic captures, and gains on real ones.
constexpr float kDrop = 0.1F;

constexpr int kSamples = 10'400;
constexpr int kThreshold = 38;  // Chosen on real captures; docs/figures/default.md gives its effect.
/// In log odds. Real photos differ in pose and scale more than the generator's do, so their prints match worse than
/// the fit expects. This makes a score mean the same for both kinds; it too was chosen on real captures.
constexpr float kCostOfBeingDrawn = 2.25F;
/// Of the captures, below the scores 0, 10, ... 100. The poor ones get most of the scale, since that is where users
/// choose between captures, and whole scores would tie.
constexpr std::array kScale{0.015, 0.04, 0.06, 0.088, 0.125, 0.16, 0.2, 0.255, 0.35, 0.55, 0.998};

/// All are of the print, so that a photo scores as its prepared print does.
constexpr std::array kUtilityMeasures{
    "Minutiae_TrustedLinks", "Minutiae_PlainLinks", "Minutiae_Links",  "Centre_Flank",     "Ridges_Thickness",
    "Ridges_Coherence",      "Print_Signal",        "Print_Crispness", "Minutiae_Central", "Print_Drawn"};
/// What the out-of-distribution classifier takes beside the utility's measures.
constexpr std::array kClassifierMeasures{"Print_Order",        "Centre_Strength",  "Minutiae_Real",
                                         "Minutiae_Doubtful",  "Ridges_Coherence", "Stretch_Spread",
                                         "Stretch_Anisotropy", "Ridges_Steepness"};

/// A finger's captures share out the copies. A photo's fingertip is made upright and scaled, and is never a negative.
std::vector<Change> changes_of(Input input, int capture) {
  using enum Change;
  std::vector all{cropped, compressed, blurred, noisy, darkened, sharpened};
  if (input == Input::print) all.insert(all.end(), {turned, negative, rescanned, fragment, negative, rescanned});
  std::vector<Change> own;
  for (std::size_t i = capture - 1; i < all.size(); i += kCapturesOfAFinger) own.push_back(all[i]);
  return own;
}

Cohort cohort_of(const measures::Selection& selection, const synth::Options& population, const synth::Finger& finger) {
  const Input input = input_of(finger);
  Cohort cohort;
  const auto add = [&](const MeasurableShot& shot) {
    return cohort.add(measure(selection, grey_view(shot.print)), finger.number - 1);
  };
  const SiteSubject subject(population, finger);
  std::vector<std::pair<std::uint32_t, Panel>> mates;
  for (int capture = 1; capture <= kCapturesOfAFinger; ++capture) {
    const Session session = subject.capture(input, capture);
    // Photos get passed on, and saved again, far worse than a camera saves them.
    const MeasurableShot shot =
        session.shot(input == Input::photo && capture == kCapturesOfAFinger ? Change::blocky : Change::none);
    const std::uint32_t index = add(shot);
    Panel panel(grey_view(shot.print));
    for (const auto& [mate, other] : mates) cohort.mated.push_back({other.compare_with(panel), mate, index});
    mates.emplace_back(index, std::move(panel));

    for (const Change change : changes_of(input, capture)) {
      const std::uint32_t copy = add(session.shot(change));
      // Many real sensors are sharper than the generator's. Beside a sharpened copy, the original is the blurred one.
      cohort.copies.push_back(change == Change::sharpened ? Cohort::Copy{copy, index}
                                                          : Cohort::Copy{index, copy, is_harmless(change)});
    }
  }
  return cohort;
}

nn::DenseNetwork fit(const Cohort& cohort, synth::Random random) {
  nn::DenseNetwork network = fresh_network(random.fork(), cohort.rows(kUtilityMeasures.size()), kUnits, 1);
  fit_to_pairs(random.fork(), cohort, {levels_of(cohort, kLevelShares), {.pull = kPull}, 1, kDrop}, network);
  return network;
}

/// Lowers the output by kCostOfBeingDrawn where the last measure, Print_Drawn, is 1.
nn::DenseNetwork with_cost_of_drawing(nn::DenseNetwork utility) {
  const std::size_t drawn = kUtilityMeasures.size() - 1;
  const float slope = kCostOfBeingDrawn / model::network_input(1);
  utility.last[drawn] -= slope * utility.deviations[drawn];
  utility.last.back() -= slope * utility.means[drawn];
  return utility;
}

std::vector<float> knots_of(const nn::DenseNetwork& utility, const Cohort& cohort) {
  const std::vector<double> all = outputs_for(utility, cohort);
  std::vector<double> outputs;
  for (const evaluate::Pair& pair : cohort.mated) outputs.insert(outputs.end(), {all[pair.probe], all[pair.reference]});
  std::erase(outputs, -HUGE_VAL);
  std::ranges::sort(outputs);
  std::vector<float> knots;
  for (const double share : kScale) {
    const auto knot = static_cast<float>(outputs[std::lround(share * static_cast<double>(outputs.size() - 1))]);
    knots.push_back(knots.empty() ? knot : std::max(knot, knots.back() + 0.01F));  // A few samples may tie.
  }
  return knots;
}

}  // namespace

Trained train_default(const Options& options) {
  if (!options.labels.empty())
    throw Error("default learns from how captures match, not from labels; give the captures' folder");
  if (!options.captures.empty() || !options.comparisons.empty()) return fit_own_sensor(options);
  std::vector<MeasureName> names;
  for (const char* name : kUtilityMeasures) names.push_back({"utility", "2", name});
  for (const char* name : kClassifierMeasures) {
    if (std::ranges::count(names, name, &MeasureName::name) == 0) names.push_back({"utility", "2", name});
  }
  const measures::Selection selection(names);
  const int fingers = options.samples.value_or(kSamples) / kCapturesOfAFinger;
  const auto of_finger = [&](const synth::Options& population, const synth::Finger& finger) {
    return std::vector{cohort_of(selection, population, finger)};
  };
  Cohort cohort;
  cohort.fingers_of_a_site = kFingersOfASite;
  for (Cohort& part : sample_fingers(options, {}, fingers, of_finger)) cohort.append(std::move(part));
  const Cohort decoys = decoys_of(options, selection, kDecoysAFinger * fingers);

  const std::vector<double> trial =
      outputs_for(fit(cohort.part(0, kFolds, false), synth::Random(options.seed)), cohort);
  const nn::DenseNetwork network = fit(cohort, synth::Random(options.seed));
  const model::CalibratedNetwork networks{
      with_cost_of_drawing(network), knots_of(network, cohort),
      learn_out_of_distribution(synth::Random(options.seed), cohort.rows(names.size()), decoys.rows(names.size()))};
  Summary summary;
  summary.figures = {{"fingers", static_cast<double>(fingers)},
                     {"mated pairs", static_cast<double>(cohort.mated.size())},
                     {"regret on held-out fingers", regret_of(trial, cohort.part(0, kFolds, true)), 3}};
  summary.importance = importance_of(network, cohort, names);
  const std::string description = fmt::format("Fitted to how {} synthetic prints and photos match their mates, seed {}",
                                              fingers * kCapturesOfAFinger, options.seed);
  return {{"default",
           description,
           names,
           model::kNetworkKind,
           pack_calibrated_network(networks),
           {options.input.value_or(Input::print), {}, kThreshold}},
          summary};
}

}  // namespace ridgeq::train
