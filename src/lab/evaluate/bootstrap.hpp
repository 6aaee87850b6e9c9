#pragma once

#include <functional>
#include <span>
#include <vector>

#include "lab/evaluate/comparisons.hpp"
#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// Draws the set's fingers with replacement, again and again, and gives `visit` the weights of each draw. Every call
/// makes the same draws, so that qualities meet the same luck.
void resample_fingers(const Comparisons& set, const Options& options,
                      const std::function<void(const PairWeights&)>& visit);

/// `value` with the interval that its resampled values give. Those that are NaN are left out.
Estimate with_interval(double value, std::vector<double> resampled);

}  // namespace ridgeq::evaluate
