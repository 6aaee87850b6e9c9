#include "lab/evaluate/enrolment.hpp"

#include <algorithm>

#include "lab/evaluate/det.hpp"
#include "lab/evaluate/statistics.hpp"

namespace ridgeq::evaluate {
namespace {

constexpr int kBins = 5;

/// Each sample's mean of `value` over its mated pairs, leaving out infinite ones.
template <typename Value>
std::vector<double> mean_over_mates(const Comparisons& set, const Value& value) {
  std::vector<double> sums(set.samples.size()), counts(set.samples.size());
  for (const Pair& pair : set.mated) {
    if (std::isinf(value(pair))) continue;
    for (const std::uint32_t sample : {pair.probe, pair.reference}) {
      sums[sample] += value(pair);
      ++counts[sample];
    }
  }
  std::ranges::transform(sums, counts, sums.begin(),
                         [](double sum, double count) { return count > 0 ? sum / count : NAN; });
  return sums;
}

}  // namespace

Det enrol_highest(std::span<const double> merit, const Comparisons& set) {
  std::vector<double> highest(set.fingers, -HUGE_VAL);
  std::vector<float> tied(set.fingers), weights(merit.size());
  for (std::size_t sample = 0; sample < merit.size(); ++sample) {
    highest[set.finger[sample]] = std::fmax(highest[set.finger[sample]], merit[sample]);
  }
  for (std::size_t sample = 0; sample < merit.size(); ++sample) {
    if (merit[sample] == highest[set.finger[sample]]) tied[set.finger[sample]] += weights[sample] = 1;
  }
  for (std::size_t sample = 0; sample < merit.size(); ++sample) {
    if (weights[sample] > 0) weights[sample] /= tied[set.finger[sample]];
  }
  return det_of(set, PairWeights::as_references(weights));
}

std::vector<double> mean_mated_scores(const Comparisons& set) {
  return mean_over_mates(set, [](const Pair& pair) { return pair.score; });
}

std::vector<double> hindsight(const Comparisons& set, double threshold) {
  const auto without_nan = [](std::vector<double> values) {
    std::ranges::replace_if(
        values, [](double value) { return std::isnan(value); }, -HUGE_VAL);
    return values;
  };
  const std::vector<double> by_score = ranks_of(without_nan(mean_mated_scores(set)));
  std::vector<double> merit = ranks_of(
      without_nan(mean_over_mates(set, [&](const Pair& pair) { return pair.score >= threshold ? 1.0 : 0.0; })));
  const auto samples = static_cast<double>(merit.size());
  std::ranges::transform(merit, by_score, merit.begin(),
                         [&](double first, double then) { return first * samples + then; });
  return merit;
}

std::vector<Bin> quality_bins(Qualities qualities, double sign, const Comparisons& set) {
  std::vector<double> sorted(qualities.begin(), qualities.end());
  std::erase_if(sorted, [](double quality) { return std::isnan(quality); });
  std::ranges::sort(sorted);
  std::vector<double> values;
  std::ranges::unique_copy(sorted, std::back_inserter(values));

  std::vector<Bin> bins(kBins);
  auto first = sorted.begin();
  for (int index = 0; const double value : values) {
    const auto last = std::upper_bound(first, sorted.end(), value);
    const auto twice_the_middle = (first - sorted.begin()) + (last - sorted.begin());
    Bin& bin = bins[values.size() <= kBins ? index++ : twice_the_middle * kBins / (2 * std::ssize(sorted))];
    if (bin.samples == 0) bin.worst = value;
    bin.best = value;
    bin.samples += last - first;
    first = last;
  }
  std::vector<float> inside(qualities.size());
  for (int number = 1; Bin & bin : bins) {
    std::ranges::transform(qualities, inside.begin(), [&](double q) { return q >= bin.worst && q <= bin.best; });
    bin = {number++, sign * bin.worst, sign * bin.best, bin.samples,
           equal_error_rate(set.mated, set.non_mated, PairWeights::as_references(inside))};
  }
  std::erase_if(bins, [](const Bin& bin) { return bin.samples == 0; });
  return bins;
}

}  // namespace ridgeq::evaluate
