#pragma once

#include <opencv2/core.hpp>

#include "image/smooth_along.hpp"

namespace ridgeq {

/// The structure tensor of a picture, summed over each cell of kFlowCell pixels a side.
struct RidgeFlow {
  cv::Mat1f cosine;  ///< Energy times the cosine of twice the angle across the ridges.
  cv::Mat1f sine;
  cv::Mat1f energy;

  /// The picture's sides are multiples of the cell.
  static RidgeFlow of(const cv::Mat1f& picture);

  /// Pooled by a Gaussian of `sigma` pixels.
  [[nodiscard]] RidgeFlow smoothed(float sigma) const;

  /// The angle across the ridges, 0 to pi from +x towards +y.
  [[nodiscard]] cv::Mat1f normals() const;

  /// The part of the energy that runs in one direction.
  [[nodiscard]] cv::Mat1f directed_energy() const;
};

/// The mean of each cell.
cv::Mat1f cell_means(const cv::Mat1f& picture);

/// A Gaussian blur of cells, with `sigma` in pixels.
cv::Mat1f blur_cells(const cv::Mat1f& cells, float sigma);

/// Cells interpolated back to pixels.
cv::Mat1f cells_to_pixels(const cv::Mat1f& cells);

}  // namespace ridgeq
