#include "core/base/portable_math.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace ridgeq::portable {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr int kTerms = 12;
using Series = std::array<double, kTerms>;

/// The coefficients `first`! / (`first` + `step` * n)!.
constexpr Series over_factorials(int first, int step) {
  Series series{1};
  for (int n = 1; n < kTerms; ++n) {
    series[n] = series[n - 1];
    for (int i = 0; i < step; ++i) series[n] /= first + step * n - i;
  }
  return series;
}

constexpr Series kExponential = over_factorials(0, 1);
constexpr Series kSine = over_factorials(1, 2);
constexpr Series kOverOdds = [] {
  Series series{};
  for (int n = 0; n < kTerms; ++n) series[n] = 1.0 / (2 * n + 1);
  return series;
}();

double sum(const Series& series, double x) {
  double total = 0;
  for (int n = kTerms - 1; n >= 0; --n) total = total * x + series[n];
  return total;
}

}  // namespace

double exp(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -700.0, 700.0);
  const auto biased = static_cast<std::uint32_t>(x * std::numbers::log2e + 1023.5);
  return sum(kExponential, x - (biased - 1023.0) * ln2) * std::bit_cast<double>(std::uint64_t{biased} << 52);
}

double log(double x) {
  if (!(x > 0) || std::isinf(x)) return std::log(x);
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent) * std::numbers::sqrt2;
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return 2 * ratio * sum(kOverOdds, ratio * ratio) + (exponent - 0.5) * ln2;
}

double sin(double x) {
  const double half_turns = std::floor(x / pi + 0.5);
  const double rest = x - half_turns * pi;
  return (std::fmod(half_turns, 2) == 0 ? rest : -rest) * sum(kSine, -rest * rest);
}

double cos(double x) { return sin(x + pi / 2); }

double atan2(double y, double x) {
  if (x == 0 && y == 0) return 0;
  // The tangent of the angle to the horizontal, halved three times.
  double tangent = std::abs(y) / (std::sqrt(x * x + y * y) + std::abs(x));
  for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  const double angle = 8 * tangent * sum(kOverOdds, -tangent * tangent);
  return std::copysign(x < 0 ? pi - angle : angle, y);
}

double asin(double x) { return atan2(x, std::sqrt(1 - x * x)); }

double asinh(double x) { return std::copysign(log(std::abs(x) + std::sqrt(x * x + 1)), x); }

}  // namespace ridgeq::portable
