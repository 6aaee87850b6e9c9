#include <algorithm>
#include <cmath>

#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/groups.hpp"
#include "nfiq2/measures/histogram.hpp"
#include "nfiq2/measures/patch.hpp"

namespace ridgeq::measures::iso {
namespace {

constexpr BinLimits kLimits = {0.268, 0.304, 0.33, 0.355, 0.38, 0.407, 0.44, 0.5, 1};
constexpr std::size_t kFewestCells = 10;
constexpr int kLength = kPatchColumns;

// On nearly blank patches several frequencies tie, and rounding picks the peak. So this transform has the shape
// (4 by 4 by 2), the slightly wrong twiddle factors and the order of operations of OpenCV's.

struct Complex {
  double re = 0;
  double im = 0;

  constexpr Complex operator+(Complex z) const { return {re + z.re, im + z.im}; }
  constexpr Complex operator-(Complex z) const { return {re - z.re, im - z.im}; }
  constexpr Complex operator*(Complex z) const { return {re * z.re - im * z.im, re * z.im + im * z.re}; }
  [[nodiscard]] double magnitude() const { return std::sqrt(std::fma(re, re, im * im)); }
};

constexpr auto kTwiddles = [] {
  std::array<Complex, kLength> w{{{1, 0}, {0.98078528040323043, -0.19509032201612825}}};
  for (int m = 2; m < 16; ++m) w[m] = w[m - 1] * w[1];
  w[16] = {-1, 0};
  for (int m = 1; m < 16; ++m) w[kLength - m] = {w[m].re, -w[m].im};
  return w;
}();

std::array<Complex, 4> transform_4(Complex z0, Complex z1, Complex z2, Complex z3) {
  const Complex odd = z1 - z3;
  const Complex turned = {-odd.im, odd.re};
  return {(z0 + z2) + (z1 + z3), (z0 - z2) - turned, (z0 + z2) - (z1 + z3), (z0 - z2) + turned};
}

/// Of every other column's mean, from `first` on.
std::array<Complex, 16> transform_16(const TurnedBlock& patch, int first) {
  const auto at = [&](int i) { return Complex{patch.column_sums[first + 2 * i] / double{kPatchRows}}; };
  std::array<std::array<Complex, 4>, 4> parts;
  for (int r = 0; r < 4; ++r) parts[r] = transform_4(at(r), at(r + 4), at(r + 8), at(r + 12));
  std::array<Complex, 16> result;
  for (int j = 0; j < 4; ++j) {
    const auto z = [&](int r) { return parts[r][j] * kTwiddles[2 * r * j]; };
    const std::array<Complex, 4> outputs = transform_4(parts[0][j], z(1), z(2), z(3));
    for (int r = 0; r < 4; ++r) result[j + 4 * r] = outputs[r];
  }
  return result;
}

/// How much of the profile across the ridges is in its strongest frequency.
double peak_share(const TurnedBlock& patch) {
  const std::array<Complex, 16> even = transform_16(patch, 0);
  const std::array<Complex, 16> odd = transform_16(patch, 1);
  std::array<double, kLength> amplitude;
  for (int j = 0; j < 16; ++j) {
    const Complex turned = odd[j] * kTwiddles[j];
    amplitude[j] = (even[j] + turned).magnitude();
    amplitude[j + 16] = (even[j] - turned).magnitude();
  }
  const auto peak = std::max_element(amplitude.begin() + 1, amplitude.end());
  if (peak == amplitude.begin() + 1 || peak == amplitude.end() - 1) return 1;
  return (peak[0] + 0.3 * (peak[-1] + peak[1])) / grouped_sum({&amplitude[1], 15});
}

}  // namespace

Refusal frequency_domain(Analysis& print, Values& values) {
  if (print.cells().size() < kFewestCells) return Refusal::little_foreground;
  PatchCutter patch_of(print.pixels(), {.margin = 2, .quarter_turn = true});
  std::vector<double> local;
  for (const BusyCell& cell : print.cells()) local.push_back(peak_share(patch_of(cell)));
  summarise(std::move(local), kLimits, values, kFda);
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
