#include "lab/evaluate/statistics.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace ridgeq::evaluate {

Spread spread_of(std::span<const double> values) {
  double count = 0, mean = 0, squares = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    const double step = value - mean;
    mean += step / ++count;
    squares += step * (value - mean);
  }
  return {count > 0 ? mean : NAN, count > 1 ? std::sqrt(squares / (count - 1)) : NAN};
}

double pearson(std::span<const double> x, std::span<const double> y) {
  const Spread of_x = spread_of(x), of_y = spread_of(y);
  if (!(of_x.deviation > 0 && of_y.deviation > 0)) return NAN;
  const double products = std::inner_product(x.begin(), x.end(), y.begin(), 0.0, std::plus(),
                                             [&](double a, double b) { return (a - of_x.mean) * (b - of_y.mean); });
  return products / static_cast<double>(x.size() - 1) / of_x.deviation / of_y.deviation;
}

std::vector<double> ranks_of(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin()) - 1) / 2);
  }
  return ranks;
}

}  // namespace ridgeq::evaluate
