#pragma once

#include <cstdint>

#include "core/image/plane.hpp"
#include "core/segment/segment.hpp"

namespace ridgeq::segment {

/// Kernels work on this many blocks at a time, each block in a vector lane of its own.
inline constexpr int kGroup = 32;

/// Blocks numbered along their rows, with a gap of two between rows. So a neighbour is always the same distance away.
struct Grid {
  int left = 0;  ///< Of the first block, in pixels.
  int top = 0;
  int columns = 0;
  int rows = 0;

  [[nodiscard]] int stride() const { return columns + 2; }
  [[nodiscard]] int index(int row, int column) const { return row * stride() + column; }
  /// Past the last group.
  [[nodiscard]] int end() const { return (rows * stride() + kGroup - 1) / kGroup * kGroup; }
};

/// The blocks around all of `print` that is not white.
Grid grid_over(GreyView print);

/// Several values for each block, one plane a value. They start as zeros, which reach two rows above and below.
template <typename T>
class BlockPlanes {
 public:
  BlockPlanes(const Grid& grid, int planes)
      : margin_((2 * grid.stride() / kGroup + 2) * kGroup), values_(grid.end() + 2 * margin_, planes, T{}) {}

  [[nodiscard]] T* operator[](int plane) { return values_.row(plane) + margin_; }
  [[nodiscard]] const T* operator[](int plane) const { return values_.row(plane) + margin_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return values_.stride(); }

 private:
  int margin_;
  Plane<T> values_;
};

/// A print dealt into 64 planes, one for each place within a block. Summing along a line through every block is then a
/// sum of whole vectors, whatever the line's slope.
struct BlockPixels {
  /// The print is mirrored at its edges.
  BlockPixels(GreyView print, const Grid& grid);

  /// From planes[0] + index to pixel (x, y) of that block. Both may reach one block outwards, from -8 to 15.
  [[nodiscard]] int offset(int x, int y) const {
    return static_cast<int>(((y & 7) * kBlock + (x & 7)) * planes.stride()) + grid.index(y >> 3, x >> 3);
  }

  Grid grid;
  BlockPlanes<std::int16_t> planes;
};

}  // namespace ridgeq::segment
