#pragma once

// What changes slowly over a picture is kept for cells of a few pixels. Such a picture's sides are whole cells.

#include "core/image/plane.hpp"
#include "core/image/resize.hpp"

namespace ridgeq {

inline constexpr int kCellPixels = 4;  ///< A cell's side.

/// The mean in each cell of the pixels, of their squares or of their cubes.
FloatPlane cell_means(const FloatPlane& picture, int power = 1);

/// A Gaussian blur of cells, with `sigma` in pixels.
FloatPlane blur_cells(const FloatPlane& cells, float sigma);

/// Calls `visit` with each pixel of `picture`, and the value of `cells` interpolated there.
template <typename T, typename Visit>
void with_cells(Plane<T>& picture, const FloatPlane& cells, Visit visit) {
  for_each_enlarged_row(cells, kCellPixels, [&](int y, const float* values) {
    T* row = picture.row(y);
    for (int x = 0, width = picture.width(); x < width; ++x) visit(row[x], values[x]);
  });
}

/// The gradients' outer products, summed over each cell. It is the one estimator of ridge orientation.
struct StructureTensor {
  FloatPlane cosine;  ///< Energy times the cosine of twice the angle across the ridges.
  FloatPlane sine;
  FloatPlane energy;

  static StructureTensor of(const FloatPlane& picture);

  /// Pooled by a Gaussian of `sigma` pixels.
  [[nodiscard]] StructureTensor smoothed(float sigma) const;

  [[nodiscard]] Vector doubled(int x, int y) const { return {cosine(x, y), sine(x, y)}; }
};

}  // namespace ridgeq
