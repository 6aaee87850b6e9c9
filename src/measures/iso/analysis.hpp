#pragma once

#include <optional>
#include <vector>

#include "measures/iso/block_sums.hpp"
#include "measures/iso/iso.hpp"
#include "measures/iso/runs.hpp"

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
struct Cell {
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
  const std::vector<Cell>& cells();

  /// The grid of the flow and the coherence: half the size in edition 2.2, else the same.
  const Tiles& orientation_tiles();
  const std::vector<Cell>& orientation_cells();

  const Runs& region();

  /// Those inside the crop; and how many there are, counting any in the padding of a small print.
  std::vector<minutiae::Minutia> minutiae();
  std::size_t count_of_all_minutiae() { return sample_.minutiae(minutiae::Detail::positions).size(); }

 private:
  [[nodiscard]] std::int64_t area() const { return std::int64_t{pixels_.width} * pixels_.height; }
  [[nodiscard]] std::vector<Cell> foreground(const Tiles& tiles, int offset) const;

  Sample& sample_;
  Edition edition_;
  Plane<std::uint8_t> bordered_;
  GreyView pixels_;
  Tiles tiles_;
  std::int64_t sum_ = 0;
  std::int64_t squares_ = 0;
  std::optional<std::vector<Cell>> cells_;
  std::optional<Tiles> small_tiles_;
  std::optional<std::vector<Cell>> small_cells_;
  std::optional<Runs> region_;
};

}  // namespace ridgeq::measures::iso
