#include "lab/evaluate/bootstrap.hpp"

#include <algorithm>
#include <random>

#include "lab/evaluate/statistics.hpp"

namespace ridgeq::evaluate {
namespace {

constexpr std::uint32_t kFewestFingers = 3;
constexpr std::size_t kPairsInAllDraws = 20'000'000;
constexpr std::size_t kFewestDraws = 20;
// With fewer draws the outer percentiles are too rough. Only large sets have so few, and their figures are normal.
constexpr std::size_t kDrawsForPercentiles = 200;
constexpr double kTail = 0.025;
constexpr double kTailDeviations = 1.96;

}  // namespace

void resample_fingers(const Comparisons& set, const Options& options,
                      const std::function<void(const PairWeights&)>& visit) {
  if (set.fingers < kFewestFingers) return;
  const std::size_t affordable = std::max(kFewestDraws, kPairsInAllDraws / (set.mated.size() + set.non_mated.size()));
  std::mt19937_64 random(options.seed);
  std::vector<float> of_finger(set.fingers), of_sample(set.finger.size());
  for (std::size_t draw = 0; draw < std::min<std::size_t>(options.resamples, affordable); ++draw) {
    std::ranges::fill(of_finger, 0);
    for (std::uint32_t pick = 0; pick < set.fingers; ++pick) ++of_finger[random() % set.fingers];
    std::ranges::transform(set.finger, of_sample.begin(), [&](std::uint32_t finger) { return of_finger[finger]; });
    visit(PairWeights::resampled(of_sample));
  }
}

Estimate with_interval(double value, std::vector<double> resampled) {
  std::erase_if(resampled, [](double drawn) { return std::isnan(drawn); });
  if (resampled.size() < 2 || std::isnan(value)) return {value};
  if (resampled.size() < kDrawsForPercentiles) {
    const double margin = kTailDeviations * spread_of(resampled).deviation;
    return {value, std::max(value - margin, 0.0), value + margin};
  }
  std::ranges::sort(resampled);
  return {value, quantile(resampled, kTail), quantile(resampled, 1 - kTail)};
}

}  // namespace ridgeq::evaluate
