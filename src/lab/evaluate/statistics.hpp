#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// The linearly interpolated quantile of `count` rising values, which `at` gives by index.
template <typename At>
double quantile(std::size_t count, double share, const At& at) {
  // 100 * 0.07 is not quite 7, and that would move a score to the other side of a threshold.
  constexpr double kRoundingError = 1e-7;
  const double position = share * static_cast<double>(count - 1);
  const auto below = static_cast<std::size_t>(position + kRoundingError);
  const double fraction = position - static_cast<double>(below);
  if (fraction < kRoundingError || std::isinf(at(below))) return at(below);
  return std::lerp(at(below), at(below + 1), fraction);
}

inline double quantile(std::span<const double> rising, double share) {
  return quantile(rising.size(), share, [&](std::size_t index) { return rising[index]; });
}

/// The mean and the sample deviation of the values that are not NaN.
Spread spread_of(std::span<const double> values);

/// NaN where either list is constant.
double pearson(std::span<const double> x, std::span<const double> y);

/// From 0. Equal values share the mean of their ranks.
std::vector<double> ranks_of(std::span<const double> values);

}  // namespace ridgeq::evaluate
