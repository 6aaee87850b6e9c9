#include "nfiq2/measures/ridge_columns.hpp"

#include <bit>
#include <cmath>

namespace ridgeq::measures::iso {
namespace {

double to_ten_decimals(double value) { return std::round(value * 1e10) / 1e10; }

}  // namespace

RidgeColumns::RidgeColumns(const TurnedBlock& patch) {
  int total = 0;
  int moment = 0;
  for (int k = 0; k < kPatchColumns; ++k) {
    total += patch.column_sums[k];
    moment += (2 * k - 31) * patch.column_sums[k];
  }
  // The normal equations, solved once for columns 1 to 32 of 16 pixels.
  const double slope = to_ten_decimals(moment / 87296.0);
  const double intercept = to_ten_decimals((341 * total - 33 * moment) / 174592.0);
  for (int k = 0; k < kPatchColumns; ++k) line[k] = (k + 1) * slope + intercept;
  for (int k = 0; k < kPatchColumns; ++k) {
    ridges |= static_cast<std::uint32_t>(patch.column_sums[k] / double{kPatchRows} < line[k]) << k;
  }
}

Stripes RidgeColumns::stripes(int columns) const {
  Stripes stripes;
  stripes.starts_with_ridge = is_ridge(0);
  int start = 0;
  for (std::uint32_t ends = (ridges ^ ridges >> 1) & ((1U << (columns - 1)) - 1); ends != 0; ends &= ends - 1) {
    const int end = std::countr_zero(ends) + 1;
    stripes.widths[stripes.count++] = end - std::exchange(start, end);
  }
  return stripes;
}

}  // namespace ridgeq::measures::iso
