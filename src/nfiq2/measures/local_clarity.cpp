#include <bit>

#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/groups.hpp"
#include "nfiq2/measures/histogram.hpp"
#include "nfiq2/measures/ridge_columns.hpp"

namespace ridgeq::measures::iso {
namespace {

constexpr BinLimits kLimits = {0, 0.70, 0.74, 0.77, 0.79, 0.81, 0.83, 0.85, 0.87};

/// In units of 20 pixels. Means often fall right on a bound below, where this very rounding decides.
double mean_width(const Stripes& stripes, bool of_ridges) {
  std::array<double, kPatchColumns> widths;
  std::size_t count = 0;
  for (int i = stripes.is_ridge(0) == of_ridges ? 0 : 1; i < stripes.count; i += 2) {
    widths[count++] = (stripes.widths[i] - (i == 0 ? 1 : 0)) / 20.0;
  }
  return count > 0 ? times_reciprocal(grouped_sum({widths.data(), count}), count) : 0;
}

/// How many pixels of each column lie below the line.
std::array<std::int16_t, kPatchColumns> count_dark(const TurnedBlock& patch, const RidgeColumns& columns) {
  std::array<std::int16_t, kPatchColumns> ceiling;
  for (int x = 0; x < kPatchColumns; ++x) {
    const auto whole = static_cast<int>(columns.line[x]);
    ceiling[x] = static_cast<std::int16_t>(whole + (whole < columns.line[x] ? 1 : 0));
  }
  std::array<std::int16_t, kPatchColumns> dark{};
  for (const auto& row : patch.pixels) {
    for (int x = 0; x < kPatchColumns; ++x) dark[x] = static_cast<std::int16_t>(dark[x] + (row[x] < ceiling[x]));
  }
  return dark;
}

/// One less the mean share of pixels on the wrong side of the line; 0 if the stripes are not as wide as ridges.
double clarity(const TurnedBlock& patch) {
  const RidgeColumns columns(patch);
  const Stripes stripes = columns.stripes(kPatchColumns);
  const double ridge_width = mean_width(stripes, true);
  const double valley_width = mean_width(stripes, false);
  if (ridge_width < 0.15 || ridge_width > 0.5 || valley_width < 0.1 || valley_width > 0.5) return 0;

  const std::array<std::int16_t, kPatchColumns> dark = count_dark(patch, columns);
  int all_dark = 0;
  int dark_in_ridges = 0;
  for (int x = 0; x < kPatchColumns; ++x) {
    all_dark += dark[x];
    dark_in_ridges += dark[x] * static_cast<int>(columns.is_ridge(x));
  }
  const double ridge_pixels = std::popcount(columns.ridges) * kPatchRows;
  const double valley_pixels = kPatchColumns * kPatchRows - ridge_pixels;
  return 1 - ((all_dark - dark_in_ridges) / valley_pixels + (ridge_pixels - dark_in_ridges) / ridge_pixels) / 2;
}

}  // namespace

Refusal local_clarity(Analysis& print, Values& values) {
  if (print.cells().empty()) return Refusal::little_foreground;
  PatchCutter patch_of(print.pixels(), {.margin = 0});
  std::vector<double> local;
  for (const BusyCell& cell : print.cells()) local.push_back(clarity(patch_of(cell)));
  summarise(std::move(local), kLimits, values, kLcs);
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
