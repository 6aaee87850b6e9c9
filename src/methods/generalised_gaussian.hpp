#pragma once

#include <cmath>

namespace ridgeq::measures {

/// E[|x|]² / E[x²] of a generalised Gaussian. It rises with the shape: 1/2 for Laplace's 1, 2/π for Gauss's 2.
inline double moment_ratio(double shape) {
  return std::tgamma(2 / shape) * std::tgamma(2 / shape) / (std::tgamma(1 / shape) * std::tgamma(3 / shape));
}

/// The shape from `low` to `high` whose moment_ratio is nearest to `ratio`, to about seven digits.
inline double shape_of(double ratio, double low = 0.2, double high = 10) {
  for (int step = 0; step < 26; ++step) {
    const double middle = (low + high) / 2;
    (moment_ratio(middle) < ratio ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace ridgeq::measures
