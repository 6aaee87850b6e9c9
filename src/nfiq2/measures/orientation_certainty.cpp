#include "nfiq2/measures/groups.hpp"
#include "nfiq2/measures/histogram.hpp"

namespace ridgeq::measures::iso {

Refusal orientation_certainty(Analysis& print, Values& values) {
  constexpr BinLimits kLimits = {0.337, 0.479, 0.579, 0.655, 0.716, 0.766, 0.81, 0.852, 0.898};
  std::vector<double> local;
  for (const BlockSums& tile : print.tiles().sums) {
    if (tile.pixels == kBlockSize * kBlockSize && tile.energy() > 0) local.push_back(tile.certainty());
  }
  if (local.empty()) return Refusal::no_gradients;
  summarise(std::move(local), kLimits, values, kOcl);
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
