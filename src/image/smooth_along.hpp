#pragma once

#include <opencv2/core.hpp>

namespace ridgeq {

/// The side, in pixels, of the cells that share a direction.
inline constexpr int kFlowCell = 4;

/// A Gaussian blur of `sigma` pixels along the ridges, and none across them. `normals` holds each cell's angle across
/// the ridges, in radians from +x towards +y. The picture's sides are multiples of the cell; beyond them lies 0.
cv::Mat1f smooth_along_ridges(const cv::Mat1f& picture, const cv::Mat1f& normals, float sigma);

}  // namespace ridgeq
