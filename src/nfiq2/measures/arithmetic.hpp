#pragma once

#include <cstddef>
#include <span>

namespace ridgeq::measures::iso {

// NFIQ 2 takes its sums and means from OpenCV. Their last bit decides some branches, so these round as it does.

template <typename Sum, typename Count>
double times_reciprocal(Sum sum, Count count) {
  return static_cast<double>(sum) * (1.0 / static_cast<double>(count));
}

/// Adds up four values at a time, and then those left over.
inline double grouped_sum(std::span<const double> values) {
  double sum = 0;
  std::size_t i = 0;
  for (; i + 4 <= values.size(); i += 4) sum += values[i] + values[i + 1] + values[i + 2] + values[i + 3];
  for (; i < values.size(); ++i) sum += values[i];
  return sum;
}

}  // namespace ridgeq::measures::iso
