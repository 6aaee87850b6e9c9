#include "lab/train/utility/fit.hpp"

#include <utility>

#include "lab/evaluate/discard.hpp"

namespace ridgeq::train {
namespace {

constexpr int kPairsAStep = 64;
constexpr int kCopiesAStep = 32;
constexpr float kHandicapPull = 0.02F;

constexpr float kBarRate = 0.05F;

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

void fit_to_pairs(synth::Random random, const Cohort& cohort, const FitOptions& options, nn::DenseNetwork& network) {
  // For each level, the output at which two captures pass it as often as not.
  const std::size_t levels = options.levels.size();
  std::vector<float> bars(levels);
  for (std::size_t level = 0; level < levels; ++level)
    bars[level] = static_cast<float>(level) - static_cast<float>(levels) / 2;
  // How much better a site's users match than their captures show, since they are more careful.
  std::vector<float> handicaps(std::ranges::max(cohort.fingers) / cohort.fingers_of_a_site + 1);
  std::vector<Parameters> parameters{{bars, kBarRate}, {handicaps, handicaps.size() > 1 ? kBarRate : 0}};

  // A batch has two rows for each of these pairs, and then for each of these copies.
  std::vector<evaluate::Pair> pairs;
  std::vector<Cohort::Copy> copies;
  const auto draw = [&] {
    Rows rows;
    const auto take = [&](std::uint32_t first, std::uint32_t second) {
      if (cohort.inputs[first].empty() || cohort.inputs[second].empty()) return false;
      rows.insert(rows.end(), {cohort.inputs[first], cohort.inputs[second]});
      return true;
    };
    pairs.clear();
    copies.clear();
    for (int i = 0; i < kPairsAStep; ++i) {
      const evaluate::Pair& pair = cohort.mated[random.bits() % cohort.mated.size()];
      if (take(pair.probe, pair.reference)) pairs.push_back(pair);
    }
    for (int i = 0; i < kCopiesAStep && !cohort.copies.empty(); ++i) {
      const Cohort::Copy& copy = cohort.copies[random.bits() % cohort.copies.size()];
      if (take(copy.original, copy.copy)) copies.push_back(copy);
    }
    return rows;
  };

  const auto loss = [&](nn::Tensor& outputs) {
    int row = 0;
    for (const evaluate::Pair& pair : pairs) {
      float& a = *outputs.at(row++, 0);
      float& b = *outputs.at(row++, 0);
      // A soft minimum, and the first capture's share in it.
      const std::size_t site = cohort.site_of(pair.probe);
      const float lower = std::min(a, b) - std::log((1 + std::exp(-std::abs(a - b))) / 2) + handicaps[site];
      const float share = nn::logistic(b - a);
      float slope = 0;
      for (std::size_t level = 0; level < levels; ++level) {
        const float miss = nn::logistic(lower - bars[level]) - (pair.score > options.levels[level] ? 1.F : 0.F);
        slope += miss / kPairsAStep;
        parameters[0].gradient[level] -= miss;
      }
      parameters[1].gradient[site] += slope + kHandicapPull * handicaps[site] / kPairsAStep;
      a = share * slope;
      b = (1 - share) * slope;
    }
    for (const Cohort::Copy& copy : copies) {
      float& original = *outputs.at(row++, 0);
      float& changed = *outputs.at(row++, 0);
      const float rise =
          std::clamp(4 * (changed - original + (copy.alike ? 0 : options.drop)), copy.alike ? -1.F : 0.F, 1.F);
      changed = options.steadiness * rise / kCopiesAStep;
      original = -changed;
    }
  };
  fit_dense(network, options.schedule, draw, loss, &parameters);
}

std::vector<double> outputs_for(const nn::DenseNetwork& network, const Cohort& cohort) {
  std::vector<double> outputs;
  for (const std::vector<float>& inputs : cohort.inputs)
    outputs.push_back(inputs.empty() ? -HUGE_VAL : network(inputs));
  return outputs;
}

std::vector<Importance> importance_of(const nn::DenseNetwork& network, const Cohort& cohort,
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
