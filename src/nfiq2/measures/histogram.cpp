#include "nfiq2/measures/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "nfiq2/measures/arithmetic.hpp"

namespace ridgeq::measures::iso {

void summarise(std::vector<double> local, const BinLimits& limits, std::span<double> values, std::size_t first) {
  const std::span<double> histogram = values.subspan(first, kHistogramSize);
  std::ranges::sort(local);  // The order of the sums shows in their last bits.
  std::ranges::fill(histogram, 0);
  double sum = 0;
  double squares = 0;
  std::size_t bin = 0;
  for (const double value : local) {
    // Infinity stays in the bin of the largest finite value.
    while (bin < limits.size() && value >= limits[bin] && std::isfinite(value)) ++bin;
    histogram[bin] += 1;
    sum += value;
    squares += value * value;
  }
  const double mean = times_reciprocal(sum, local.size());
  histogram[kMean] = mean;
  histogram[kDeviation] = std::sqrt(std::max(times_reciprocal(squares, local.size()) - mean * mean, 0.0));
}

}  // namespace ridgeq::measures::iso
