#include "lab/evaluate/det.hpp"

#include <algorithm>

namespace ridgeq::evaluate {
namespace {

// A point joins the curve once either rate has changed by this factor.
constexpr double kVisibleChange = 1.03;

double total(std::span<const Pair> pairs, const PairWeights& weights, bool mated) {
  double sum = 0;
  for (const Pair& pair : pairs) sum += weights(pair.probe, pair.reference, mated);
  return sum;
}

/// Lowers the threshold from above every score, as far as the crossing or, for the curve, past every score.
Det sweep(std::span<const Pair> mated, std::span<const Pair> non_mated, const PairWeights& weights, bool with_curve) {
  Det det;
  const double all_mated = total(mated, weights, true), all_non_mated = total(non_mated, weights, false);
  if (all_mated == 0 || all_non_mated == 0) return det;

  const auto accept = [&](std::span<const Pair>& pairs, double threshold, bool are_mated, double& accepted) {
    for (; !pairs.empty() && pairs.back().score >= threshold; pairs = pairs.first(pairs.size() - 1)) {
      accepted += weights(pairs.back().probe, pairs.back().reference, are_mated);
    }
  };
  const auto highest = [](std::span<const Pair> pairs) { return pairs.empty() ? -HUGE_VAL : pairs.back().score; };
  double matches = 0, false_matches = 0;
  DetPoint before = {0, 1};
  if (with_curve) det.curve.push_back(before);
  while (!mated.empty() || !non_mated.empty()) {
    const double threshold = std::max(highest(mated), highest(non_mated));
    accept(mated, threshold, true, matches);
    accept(non_mated, threshold, false, false_matches);
    const DetPoint point = {false_matches / all_non_mated, std::max(0.0, 1 - matches / all_mated)};
    if (std::isnan(det.eer) && point.false_match_rate >= point.false_non_match_rate) {
      det.eer = std::min(point.false_match_rate, before.false_non_match_rate);
      det.eer_threshold = det.eer == point.false_match_rate ? threshold : std::nextafter(threshold, HUGE_VAL);
      if (!with_curve) break;
    }
    if (with_curve && (point.false_match_rate > det.curve.back().false_match_rate * kVisibleChange ||
                       point.false_non_match_rate * kVisibleChange < det.curve.back().false_non_match_rate)) {
      det.curve.push_back(point);
    }
    before = point;
  }
  if (with_curve && det.curve.back().false_match_rate < before.false_match_rate) det.curve.push_back(before);
  return det;
}

}  // namespace

double equal_error_rate(std::span<const Pair> mated, std::span<const Pair> non_mated, const PairWeights& weights) {
  return sweep(mated, non_mated, weights, false).eer;
}

Det det_of(const Comparisons& set, const PairWeights& weights) {
  return sweep(set.mated, set.non_mated, weights, true);
}

}  // namespace ridgeq::evaluate
