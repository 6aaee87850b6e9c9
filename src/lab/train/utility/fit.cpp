#include "lab/train/utility/fit.hpp"

#include <utility>

#include "lab/evaluate/discard.hpp"

namespace ridgeq::train {
namespace {

constexpr int kPairsAStep = 64;
constexpr int kCopiesAStep = 32;
constexpr float kHandicapPull = 0.02F;

/// One capture on its way through the network.
class Pass {
 public:
  Pass(const Cohort& cohort, Learner& learner) : cohort_(cohort), learner_(learner) {}

  /// False if the capture was refused.
  bool run(std::uint32_t capture) {
    if (cohort_.inputs[capture].empty()) return false;
    learner_.network.activate(cohort_.inputs[capture], state_);
    output = learner_.network.output(0, state_);
    return true;
  }

  void blame(float slope) { learner_.blame(state_, 0, slope); }

  float output = 0;

 private:
  const Cohort& cohort_;
  Learner& learner_;
  std::vector<float> state_;
};

}  // namespace

std::vector<double> levels_of(const Cohort& cohort, std::span<const double> shares) {
  std::vector<double> scores;
  for (const evaluate::Pair& pair : cohort.mated) scores.push_back(pair.score);
  std::ranges::sort(scores);
  std::vector<double> levels;
  for (const double share : shares)
    levels.push_back(scores[static_cast<std::size_t>(share * static_cast<double>(scores.size()))]);
  return levels;
}

std::vector<float> fit_to_pairs(synth::Random random, const Cohort& cohort, const FitOptions& options,
                                Learner& learner) {
  const auto any_of = [&](const auto& items) -> const auto& { return items[random.bits() % items.size()]; };
  const std::size_t levels = options.levels.size();
  std::vector<float> bars(levels);
  for (std::size_t level = 0; level < levels; ++level)
    bars[level] = static_cast<float>(level) - static_cast<float>(levels) / 2;
  Adam bars_adam(levels);
  // How much better a site's users match than their captures show, since they are more careful.
  std::vector<float> handicaps(std::ranges::max(cohort.fingers) / cohort.fingers_of_a_site + 1);
  Adam handicaps_adam(handicaps.size());
  Pass a(cohort, learner);
  Pass b(cohort, learner);

  for (int step = 0; step < options.steps; ++step) {
    for (int i = 0; i < kPairsAStep; ++i) {
      const evaluate::Pair& pair = any_of(cohort.mated);
      if (!a.run(pair.probe) || !b.run(pair.reference)) continue;
      // A soft minimum, and the first capture's share in it.
      const float apart = std::abs(a.output - b.output);
      const std::size_t site = cohort.site_of(pair.probe);
      const float lower = std::min(a.output, b.output) - std::log((1 + std::exp(-apart)) / 2) + handicaps[site];
      const float share = model::logistic(b.output - a.output);
      float slope = 0;
      for (std::size_t level = 0; level < levels; ++level) {
        const float miss = model::logistic(lower - bars[level]) - (pair.score > options.levels[level] ? 1.F : 0.F);
        slope += miss / kPairsAStep;
        bars_adam.gradient[level] -= miss;
      }
      handicaps_adam.gradient[site] += slope + kHandicapPull * handicaps[site] / kPairsAStep;
      a.blame(share * slope);
      b.blame((1 - share) * slope);
    }
    for (int i = 0; i < kCopiesAStep && !cohort.copies.empty(); ++i) {
      const Cohort::Copy& copy = any_of(cohort.copies);
      if (!a.run(copy.original) || !b.run(copy.copy)) continue;
      const float rise =
          std::clamp(4 * (b.output - a.output + (copy.alike ? 0 : options.drop)), copy.alike ? -1.F : 0.F, 1.F);
      a.blame(-options.steadiness * rise / kCopiesAStep);
      b.blame(options.steadiness * rise / kCopiesAStep);
    }
    const float left = static_cast<float>(options.steps - step) / static_cast<float>(options.steps);
    learner.step(options.rate * left);
    bars_adam.step(bars, 0.05F * left);
    if (handicaps.size() > 1) handicaps_adam.step(handicaps, 0.05F * left);
  }
  return bars;
}

std::vector<double> outputs_for(const model::Network& network, const Cohort& cohort) {
  std::vector<double> outputs;
  for (const std::vector<float>& inputs : cohort.inputs)
    outputs.push_back(inputs.empty() ? -HUGE_VAL : network(inputs));
  return outputs;
}

std::vector<Importance> importance_of(const model::Network& network, const Cohort& cohort,
                                      std::span<const MeasureName> names) {
  std::vector<Importance> moves;
  for (const MeasureName& name : names.first(network.inputs())) moves.push_back({name.name});
  double total = 1e-30;
  const std::size_t pairs = cohort.mated.size();
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    std::vector<float> inputs = cohort.inputs[cohort.mated[pair].probe];
    const std::vector<float>& others = cohort.inputs[cohort.mated[(pair + pairs / 2) % pairs].probe];
    if (inputs.empty() || others.empty()) continue;
    const float before = network(inputs);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const float own = std::exchange(inputs[i], others[i]);
      const float move = std::abs(network(inputs) - before);
      inputs[i] = own;
      moves[i].share += move;
      total += move;
    }
  }
  for (Importance& move : moves) move.share /= total;
  return moves;
}

double regret_of(std::span<const double> qualities, const Cohort& cohort) {
  evaluate::Comparisons set;
  set.mated = cohort.mated;
  std::ranges::stable_sort(set.mated, {}, &evaluate::Pair::score);
  evaluate::Options options;
  options.start = 0.1;
  options.resamples = 0;
  return evaluate::discard_by(qualities, set, true, options).edc.regret.value;
}

}  // namespace ridgeq::train
