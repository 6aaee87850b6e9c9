#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/groups.hpp"

namespace ridgeq::measures::iso {

Refusal region_coherence(Analysis& print, Values& values) {
  const Tiles& tiles = print.orientation_tiles();
  std::vector<std::uint8_t> in_region(tiles.sums.size());
  for (const Run& run : print.region().runs) {
    const auto row = in_region.begin() + std::ptrdiff_t{run.y / tiles.size} * tiles.columns;
    std::fill(row + run.begin / tiles.size, row + (run.end - 1) / tiles.size + 1, 1);
  }

  double sum = 0;
  int count = 0;
  for (std::size_t i = 0; i < tiles.sums.size(); ++i) {
    const BlockSums& tile = tiles.sums[i];
    // NFIQ 2 takes the tiles whose mask has a mean below 255. For some sizes a blank mask's rounds to less.
    if (in_region[i] == 0 && times_reciprocal(255 * tile.pixels, tile.pixels) >= 255) continue;
    if (tile.energy() > 0) sum += tile.anisotropy() / tile.energy();
    ++count;
  }
  values[kCoherenceSum] = sum;
  values[kCoherenceMean] = count > 0 ? sum / count : 0;
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
