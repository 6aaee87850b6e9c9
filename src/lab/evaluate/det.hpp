#pragma once

#include <span>

#include "lab/evaluate/comparisons.hpp"
#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// The lowest rate within which one threshold keeps both errors. Both lists are in order of rising score.
/// NaN unless there are pairs of both kinds.
double equal_error_rate(std::span<const Pair> mated, std::span<const Pair> non_mated, const PairWeights& weights = {});

/// The trade-off of the two errors. The threshold is on the scale of Pair::score.
Det det_of(const Comparisons& set, const PairWeights& weights = {});

}  // namespace ridgeq::evaluate
