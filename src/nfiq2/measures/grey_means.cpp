#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/groups.hpp"

namespace ridgeq::measures::iso {

Refusal grey_means(Analysis& print, Values& values) {
  const std::vector<BlockSums>& tiles = print.tiles().sums;
  double mean_of_tiles = 0;
  for (const BlockSums& tile : tiles) {
    mean_of_tiles += times_reciprocal(tile.sum, tile.pixels) / static_cast<double>(tiles.size());
  }
  values[kMeanOfTiles] = mean_of_tiles;
  values[kMeanGrey] = print.grey_mean();
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
