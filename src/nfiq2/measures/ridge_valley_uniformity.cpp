#include "nfiq2/measures/groups.hpp"
#include "nfiq2/measures/histogram.hpp"
#include "nfiq2/measures/ridge_columns.hpp"

namespace ridgeq::measures::iso {
namespace {

constexpr BinLimits kLimits = {0.5, 0.667, 0.8, 1, 1.25, 1.5, 2, 24, 30};

/// The ratios of neighbouring stripes' widths. NFIQ 2 drops the first two stripes, and works from the right.
void add_ratios(const TurnedBlock& patch, std::vector<double>& ratios) {
  const Stripes stripes = RidgeColumns(patch).stripes(kPatchColumns - 1);
  bool inverted = !stripes.is_ridge(1);
  for (int i = stripes.count - 1; i > 2; --i, inverted = !inverted) {
    const double ratio = static_cast<double>(stripes.widths[i]) / stripes.widths[i - 1];
    ratios.push_back(inverted ? 1 / ratio : ratio);
  }
}

}  // namespace

Refusal ridge_valley_uniformity(Analysis& print, Values& values) {
  PatchCutter patch_of(print.pixels(), {.margin = 2});
  std::vector<double> local;
  for (const BusyCell& cell : print.cells()) add_ratios(patch_of(cell), local);
  if (local.empty()) return Refusal::no_ridges;
  summarise(std::move(local), kLimits, values, kRvu);
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
