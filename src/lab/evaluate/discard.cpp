#include "lab/evaluate/discard.hpp"

#include <algorithm>
#include <limits>

#include "lab/evaluate/bootstrap.hpp"
#include "lab/evaluate/statistics.hpp"

namespace ridgeq::evaluate {
namespace {

constexpr double kVisibleStep = 0.001;
constexpr double kRoundingError = 1e-12;

Level sum_of(const Levels& levels) {
  Level sum;
  for (const Level& level : levels) {
    sum.samples += level.samples;
    sum.pairs += level.pairs;
    sum.errors += level.errors;
  }
  return sum;
}

/// Sorts the levels, and makes one of those with equal quality.
Levels merged(Levels levels) {
  std::ranges::sort(levels, {}, &Level::quality);
  Levels distinct;
  for (const Level& level : levels) {
    if (distinct.empty() || distinct.back().quality != level.quality) distinct.push_back({level.quality});
    distinct.back().samples += level.samples;
    distinct.back().pairs += level.pairs;
    distinct.back().errors += level.errors;
  }
  return distinct;
}

/// Counts pairs and errors by level. That needs no order among the pairs, so a draw of the bootstrap is one pass.
class DiscardTally {
 public:
  DiscardTally(Qualities qualities, std::span<const Pair> pairs, bool mated, double threshold)
      : pairs_(pairs), mated_(mated), threshold_(threshold) {
    for (const double quality : qualities) {
      if (!std::isnan(quality)) levels_.push_back({quality, 1});
    }
    levels_ = merged(std::move(levels_));
    for (const double quality : qualities) {
      const auto level = std::ranges::lower_bound(levels_, quality, {}, &Level::quality) - levels_.begin();
      level_of_.push_back(std::isnan(quality) ? kLeftOut : static_cast<int>(level));
    }
  }

  const Levels& count(const PairWeights& weights = {}) {
    for (Level& level : levels_) level.pairs = level.errors = 0;
    for (const Pair& pair : pairs_) {
      const int level = std::min(level_of_[pair.probe], level_of_[pair.reference]);
      if (level == kLeftOut) continue;
      const double weight = weights(pair.probe, pair.reference, mated_);
      levels_[level].pairs += weight;
      if ((pair.score < threshold_) == mated_) levels_[level].errors += weight;
    }
    return levels_;
  }

 private:
  static constexpr int kLeftOut = -1;

  std::span<const Pair> pairs_;
  bool mated_;
  double threshold_;
  Levels levels_;
  std::vector<int> level_of_;
};

/// Calls `visit(level, left)` before each level leaves, for as long as it returns true.
template <typename Visit>
void walk(const Levels& levels, Level left, const Visit& visit) {
  for (const Level& level : levels) {
    if (left.pairs == 0 || !visit(level, left)) return;
    left = {0, left.samples - level.samples, left.pairs - level.pairs, left.errors - level.errors};
  }
}

double step_area(double all, double left, double errors, double leaving, double limit) {
  return errors / left * std::clamp(limit - (1 - left / all), 0.0, leaving / all);
}

struct Area {
  double plain = NAN;
  double regret = NAN;
};

Area area_of(const Levels& levels, double limit) {
  const Level all = sum_of(levels);
  if (all.pairs == 0) return {};
  double area = 0, perfect = 0;
  walk(levels, all, [&](const Level& level, const Level& left) {
    area += step_area(all.pairs, left.pairs, left.errors, level.pairs, limit);
    return 1 - left.pairs / all.pairs < limit;
  });
  for (std::size_t gone = 0; gone < std::ceil(std::min(all.errors, limit * all.pairs)); ++gone) {
    perfect += step_area(all.pairs, all.pairs - gone, all.errors - gone, 1, limit);
  }
  const double room = all.errors / all.pairs * limit - perfect;
  return {area, room > kRoundingError * area ? std::max(area - perfect, 0.0) / room : NAN};
}

std::vector<DiscardPoint> curve_of(const Levels& levels) {
  const Level all = sum_of(levels);
  std::vector<DiscardPoint> curve;
  walk(levels, all, [&](const Level& level, const Level& left) {
    const double discarded = 1 - left.pairs / all.pairs;
    const bool visible =
        curve.empty() || discarded + level.pairs / all.pairs >= curve.back().discarded + 2 * kVisibleStep;
    if (level.pairs > 0 && visible) curve.push_back({discarded, left.errors / left.pairs});
    return true;
  });
  return curve;
}

double threshold_for(Qualities qualities, std::span<const Pair> pairs, double share) {
  std::vector<double> kept;
  const bool all_kept = std::ranges::none_of(qualities, [](double quality) { return std::isnan(quality); });
  for (const Pair& pair : all_kept ? pairs.first(0) : pairs) {
    if (!std::isnan(qualities[pair.probe]) && !std::isnan(qualities[pair.reference])) kept.push_back(pair.score);
  }
  const std::size_t count = all_kept ? pairs.size() : kept.size();
  if (count == 0) return NAN;
  const double threshold =
      quantile(count, share, [&](std::size_t at) { return all_kept ? pairs[at].score : kept[at]; });
  // A comparison without a score is never a match.
  return std::max(threshold, std::numeric_limits<double>::lowest());
}

}  // namespace

Discarding discard_by(Qualities qualities, const Comparisons& set, bool mated, const Options& options) {
  const std::vector<Pair>& pairs = mated ? set.mated : set.non_mated;
  const double threshold = options.threshold
                               ? set.sign * *options.threshold
                               : threshold_for(qualities, pairs, mated ? options.start : 1 - options.start);
  DiscardTally tally(qualities, pairs, mated, threshold);
  Discarding result = {{}, tally.count()};
  const Level all = sum_of(result.levels);
  if (all.pairs == 0) return result;

  std::vector<double> areas, regrets;
  resample_fingers(set, options, [&](const PairWeights& weights) {
    const Area area = area_of(tally.count(weights), options.limit);
    areas.push_back(area.plain);
    regrets.push_back(area.regret);
  });
  const Area area = area_of(result.levels, options.limit);
  result.edc = {threshold == std::numeric_limits<double>::lowest() ? NAN : set.sign * threshold, all.errors / all.pairs,
                with_interval(area.plain, std::move(areas)), with_interval(area.regret, std::move(regrets)),
                curve_of(result.levels)};
  return result;
}

Recommendation recommend(Levels levels, double sign, const Options& options) {
  levels = merged(std::move(levels));
  const Level all = sum_of(levels);
  const double wanted_error = options.wanted_error.value_or(options.start / 2);
  Recommendation best;
  walk(levels, all, [&](const Level& level, const Level& left) {
    if (std::isinf(level.quality)) return true;  // No threshold accepts a capture without a score.
    const Cut cut = {sign * level.quality, 1 - left.samples / all.samples, 1 - left.pairs / all.pairs,
                     left.errors / left.pairs};
    if (std::isnan(best.for_error.score) && cut.error <= wanted_error + kRoundingError) best.for_error = cut;
    if (cut.captures_discarded <= options.wanted_discard + kRoundingError) best.for_discard = cut;
    return true;
  });
  return best;
}

}  // namespace ridgeq::evaluate
