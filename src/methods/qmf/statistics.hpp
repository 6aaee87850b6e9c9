#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace ridgeq::measures::qmf {

// Each is 0 for no values, and takes the values as the whole population.

inline double over(double sum, double count) { return count > 0 ? sum / count : 0; }

inline double sum_of(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

inline double mean_of(std::span<const double> values) {
  return over(sum_of(values), static_cast<double>(values.size()));
}

inline double deviation_of(std::span<const double> values) {
  double squares = 0;
  for (const double mean = mean_of(values); const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(over(squares, static_cast<double>(values.size())));
}

inline double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// In bits, of a histogram.
inline double entropy_of(std::span<const double> counts) {
  double bits = 0;
  for (const double total = sum_of(counts); const double count : counts) {
    if (count > 0) bits -= count / total * std::log2(count / total);
  }
  return bits;
}

}  // namespace ridgeq::measures::qmf
