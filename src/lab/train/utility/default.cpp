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
constexpr float kPull = 0.02F;  // So strong a one costs little on synthetic captures, and gains on real ones.
constexpr float kDrop = 0.2F;

struct Design {
  int samples;
  int fingers_of_a_site;
  std::vector<std::string> measures;  ///< Of the utility.
  float steadiness;
  /// Of the captures, below the scores 0, 10, ... 100. The poor ones get most of the scale, since that is where users
  /// choose between captures, and whole scores would tie.
  std::array<double, 11> scale;
  int threshold;  ///< Chosen on real captures; docs/figures/default.md gives its effect.
};

Design design_for(Input input) {
  if (input == Input::photo) {
    return {.samples = 3200,
            .fingers_of_a_site = INT_MAX,
            .measures = {"Minutiae_PlainLinks", "Minutiae_Trusted", "Minutiae_TrustedLinks", "Ridges_Area",
                         "Picture_Signal", "Picture_Crispness", "Picture_Order"},
            .steadiness = 0.5F,
            .scale = {0.002, 0.03, 0.06, 0.09, 0.13, 0.19, 0.28, 0.41, 0.59, 0.8, 0.998},
            .threshold = 55};
  }
  return {.samples = 8000,
          .fingers_of_a_site = kFingersOfASite,
          .measures = {"Minutiae_TrustedLinks", "Minutiae_PlainLinks", "Minutiae_Links", "Minutiae_Real",
                       "Minutiae_Doubtful", "Centre_Flank", "Ridges_Thickness", "Ridges_Coherence", "Picture_Signal",
                       "Picture_Crispness"},
          .steadiness = 1,
          .scale = {0.004, 0.015, 0.035, 0.06, 0.095, 0.145, 0.22, 0.34, 0.53, 0.8, 0.998},
          .threshold = 38};
}

/// What the out-of-distribution classifier takes beside the utility's measures.
constexpr std::array kClassifierMeasures{"Picture_Order",     "Centre_Strength",  "Minutiae_Real",
                                         "Minutiae_Doubtful", "Ridges_Coherence", "Stretch_Spread"};

/// A finger's captures share out the copies. A photo's fingertip is made upright and scaled, and is never a negative.
std::vector<Change> changes_of(Input input, int capture) {
  using enum Change;
  std::vector all{cropped, compressed, blurred, noisy, darkened, sharpened};
  if (input == Input::print) all.insert(all.end(), {turned, negative, rescanned, fragment, negative, rescanned});
  std::vector<Change> own;
  for (std::size_t i = capture - 1; i < all.size(); i += kCapturesOfAFinger) own.push_back(all[i]);
  return own;
}

Cohort cohort_of(Input input, const measures::Selection& selection, const synth::Options& population,
                 const synth::Finger& finger) {
  Cohort cohort;
  const auto add = [&](const MeasurableShot& shot) {
    return cohort.add(measure(selection, grey_view(shot.print), grey_view(shot.plain)), finger.number - 1);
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

nn::DenseNetwork fit(const Cohort& cohort, const Design& design, synth::Random random) {
  nn::DenseNetwork network = fresh_network(random.fork(), cohort.rows(design.measures.size()), kUnits, 1);
  fit_to_pairs(random.fork(), cohort, {levels_of(cohort, kLevelShares), {.pull = kPull}, design.steadiness, kDrop},
               network);
  return network;
}

std::vector<float> knots_of(const nn::DenseNetwork& utility, const Cohort& cohort, const Design& design) {
  const std::vector<double> all = outputs_for(utility, cohort);
  std::vector<double> outputs;
  for (const evaluate::Pair& pair : cohort.mated) outputs.insert(outputs.end(), {all[pair.probe], all[pair.reference]});
  std::erase(outputs, -HUGE_VAL);
  std::ranges::sort(outputs);
  std::vector<float> knots;
  for (const double share : design.scale) {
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
  const Input input = options.input.value_or(Input::print);
  const Design design = design_for(input);
  std::vector<MeasureName> names;
  for (const std::string& name : design.measures) names.push_back({"utility", "2", name});
  for (const char* name : kClassifierMeasures) {
    if (std::ranges::count(design.measures, name) == 0) names.push_back({"utility", "2", name});
  }
  const measures::Selection selection(names);

  const int fingers = options.samples.value_or(design.samples) / kCapturesOfAFinger;
  const auto of_finger = [&](const synth::Options& population, const synth::Finger& finger) {
    return std::vector{cohort_of(input, selection, population, finger)};
  };
  Cohort cohort;
  cohort.fingers_of_a_site = design.fingers_of_a_site;
  for (Cohort& part : sample_fingers(options, {}, fingers, of_finger)) cohort.append(std::move(part));
  const Cohort decoys = decoys_of(options, input, selection, kDecoysAFinger * fingers);

  const std::vector<double> trial =
      outputs_for(fit(cohort.part(0, kFolds, false), design, synth::Random(options.seed)), cohort);
  const nn::DenseNetwork network = fit(cohort, design, synth::Random(options.seed));
  const model::CalibratedNetwork networks{
      network, knots_of(network, cohort, design),
      learn_out_of_distribution(synth::Random(options.seed), cohort.rows(names.size()), decoys.rows(names.size()))};
  Summary summary;
  summary.figures = {{"fingers", static_cast<double>(fingers)},
                     {"mated pairs", static_cast<double>(cohort.mated.size())},
                     {"regret on held-out fingers", regret_of(trial, cohort.part(0, kFolds, true)), 3}};
  summary.importance = importance_of(network, cohort, names);
  const std::string description =
      fmt::format("Fitted to how {} synthetic {} match their mates, seed {}", fingers * kCapturesOfAFinger,
                  input == Input::photo ? "photos" : "prints", options.seed);
  return {{"default",
           description,
           names,
           model::kNetworkKind,
           pack_calibrated_network(networks),
           {input, {}, design.threshold}},
          summary};
}

}  // namespace ridgeq::train
