#pragma once

#include <optional>
#include <vector>

#include "nfiq2/measures/block_sums.hpp"
#include "nfiq2/measures/crop.hpp"
#include "nfiq2/measures/iso.hpp"
#include "nfiq2/measures/runs.hpp"

namespace ridgeq::measures::iso {

inline constexpr int kBlockSize = 32;

/// Squares from the top left corner on, in raster order. Those on the right and bottom edges may be partial.
struct Tiles {
  int size = 0;
  int columns = 0;
  int rows = 0;
  std::vector<BlockSums> sums;
};

/// A square a little off the tiles' grid, all of whose four tiles show ridges.
struct BusyCell {
  int column = 0;
  int row = 0;
  double angle = 0;  ///< Of the gradients, in (-pi/2, pi/2].
};

/// What several measures need of a print, each worked out on first use.
class Analysis {
 public:
  /// The sample's crop must not be empty.
  Analysis(Sample& sample, Edition edition);

  [[nodiscard]] Edition edition() const { return edition_; }

  /// The crop. It has a black border of two pixels, and a vector may be read beyond each row.
  [[nodiscard]] GreyView pixels() const { return pixels_; }
  [[nodiscard]] double grey_mean() const;
  [[nodiscard]] double grey_deviation() const;

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  const std::vector<BusyCell>& cells();

  /// The grid of the flow and the coherence: half the size in edition 2.2, else the same.
  const Tiles& orientation_tiles();
  const std::vector<BusyCell>& orientation_cells();

  const Runs& region();

  /// Those inside the crop; and how many there are, counting any in the padding of a small print.
  std::vector<minutiae::Minutia> minutiae();
  std::size_t count_of_all_minutiae() { return all_minutiae().size(); }

 private:
  [[nodiscard]] std::int64_t area() const { return std::int64_t{pixels_.width} * pixels_.height; }
  [[nodiscard]] std::vector<BusyCell> foreground(const Tiles& tiles, int offset) const;

  const std::vector<minutiae::Minutia>& all_minutiae() {
    return minutiae_ ? *minutiae_ : minutiae_.emplace(crop_.minutiae(minutiae::Detail::positions));
  }

  const Crop& crop_;
  Edition edition_;
  Plane<std::uint8_t> bordered_;
  GreyView pixels_;
  Tiles tiles_;
  std::int64_t sum_ = 0;
  std::int64_t squares_ = 0;
  std::optional<std::vector<BusyCell>> cells_;
  std::optional<Tiles> small_tiles_;
  std::optional<std::vector<BusyCell>> small_cells_;
  std::optional<Runs> region_;
  std::optional<std::vector<minutiae::Minutia>> minutiae_;
};

}  // namespace ridgeq::measures::iso
