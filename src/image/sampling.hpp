#pragma once

#include <opencv2/core.hpp>

#include "ridgeq/image.hpp"

namespace ridgeq {

// Reading an ImageView of any format and orientation, at a cost that follows the part read. Coordinates are the
// upright picture's, with pixel centres on whole numbers.

inline cv::Point2f transformed(const cv::Matx23d& map, cv::Point2f point) {
  return cv::Point2d(map * cv::Vec3d(point.x, point.y, 1));
}

/// The whole upright picture in RGB, at `size`. A large picture is sampled, not read in full.
cv::Mat3b thumbnail(const ImageView& image, cv::Size size);

/// The luma at `to_upright * (x, y, 1)` for each pixel of `size`, without aliasing. Edge pixels repeat outwards.
cv::Mat1b sample_grey(const ImageView& image, const cv::Matx23d& to_upright, cv::Size size);

/// As sample_grey, in RGB, and as thrifty as thumbnail where it shrinks.
cv::Mat3b sample_rgb(const ImageView& image, const cv::Matx23d& to_upright, cv::Size size);

/// The upright picture's luma. It shares the pixels of an upright grey or YUV image.
cv::Mat1b upright_grey(const ImageView& image);

}  // namespace ridgeq
