#include "lab/train/utility/own_sensor.hpp"

#include <fmt/core.h>

#include "core/model/calibrated_network.hpp"
#include "lab/evaluate/statistics.hpp"
#include "lab/train/utility/fit.hpp"
#include "lab/train/utility/own_cohort.hpp"

namespace ridgeq::train {
namespace {

constexpr int kFolds = 5;
constexpr std::size_t kFewestPairs = 20;
constexpr int kAmpleFingers = 50;
constexpr float kFingersOfPull = 10;  // The fewer the fingers, the nearer it stays to the shipped one.

evaluate::Spread spread_on(const nn::DenseNetwork& network, const Cohort& cohort) {
  std::vector<double> outputs = outputs_for(network, cohort);
  std::erase(outputs, -HUGE_VAL);
  return evaluate::spread_of(outputs);
}

/// Its scores keep the mean and spread that the shipped ones have on these captures, so thresholds mean much the same.
nn::DenseNetwork refit(const nn::DenseNetwork& shipped, const Cohort& cohort, int fingers, synth::Random random) {
  nn::DenseNetwork network = shipped;
  const DenseSchedule schedule{.steps = 1500, .pull = kFingersOfPull / static_cast<float>(fingers), .anchor = &shipped};
  fit_to_pairs(random, cohort, {levels_of(cohort, kLevelShares), schedule}, network);
  const evaluate::Spread wanted = spread_on(shipped, cohort);
  const evaluate::Spread fitted = spread_on(network, cohort);
  const double gain = wanted.deviation / fitted.deviation;
  rescale(network, gain, wanted.mean - gain * fitted.mean);
  return network;
}

/// Each capture's output from a network that never saw its finger.
std::vector<double> held_out_outputs(const nn::DenseNetwork& shipped, const OwnCohort& own, const Options& options) {
  std::vector<double> outputs(own.cohort.inputs.size());
  io::parallel_for(options.threads, kFolds, [&](std::size_t fold) {
    const Cohort others = own.cohort.part(static_cast<int>(fold), kFolds, false);
    const std::vector<double> all =
        outputs_for(refit(shipped, others, own.fingers, synth::Random(options.seed, {fold})), others);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (own.cohort.fingers[i] % kFolds == static_cast<int>(fold)) outputs[i] = all[i];
    }
  });
  return outputs;
}

}  // namespace

Trained fit_own_sensor(const Options& options) {
  Summary summary;
  const Model both = Model::built_in();
  OwnCohort own = own_cohort(options, both, summary);
  const std::size_t captures = own.cohort.inputs.size();
  if (own.fingers < kFolds || own.cohort.mated.size() < kFewestPairs) {
    throw Error(fmt::format(
        "the captures give {} fingers with {} mated pairs; give at least {} with {}, named FINGER_CAPTURE.ext{}",
        own.fingers, own.cohort.mated.size(), kFolds, kFewestPairs,
        summary.notes.empty() ? "" : " (" + summary.notes.back() + ")"));
  }
  model::ModelFile file = model::read_model_file(both.for_input(own.input).to_bytes());
  model::FieldReader parameters(file.parameters);
  model::CalibratedNetwork networks = unpack_calibrated_network(parameters, file.measures.size());
  const nn::DenseNetwork shipped = networks.utility;
  const double before = regret_of(outputs_for(shipped, own.cohort), own.cohort);
  if (std::isnan(before) || !(spread_on(shipped, own.cohort).deviation > 0))
    throw Error("the captures or their scores do not differ enough to learn from; give good and poor captures");

  const double after = regret_of(held_out_outputs(shipped, own, options), own.cohort);
  summary.figures = {{"fingers", static_cast<double>(own.fingers)},
                     {"captures", static_cast<double>(captures)},
                     {"mated pairs", static_cast<double>(own.cohort.mated.size())},
                     {"regret of the shipped model", before, 3},
                     {"regret of yours, on held-out fingers", after, 3}};
  summary.verdict = after < before ? "On held-out fingers your model beat the shipped one."
                                   : "On held-out fingers your model did not beat the shipped one: keep to `default`.";
  if (own.fingers < kAmpleFingers)
    summary.notes.push_back(fmt::format("with {} fingers, chance alone moves a regret by about 0.1; give {} or more",
                                        own.fingers, kAmpleFingers));

  networks.utility = refit(shipped, own.cohort, own.fingers, synth::Random(options.seed));
  summary.importance = importance_of(networks.utility, own.cohort, file.measures);
  file.name = "fitted";
  file.label.version.clear();
  file.description = fmt::format("The default for {}, fitted to {} captures, seed {}",
                                 own.input == Input::photo ? "photos" : "prints", captures, options.seed);
  file.parameters = pack_calibrated_network(networks);
  return {std::move(file), std::move(summary)};
}

}  // namespace ridgeq::train
