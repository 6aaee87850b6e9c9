#pragma once

#include <opencv2/core.hpp>

#include "network/network.hpp"

namespace ridgeq::locate {

// What the two networks are shown, in use and in training alike.

/// Where a fingertip is thought to be.
struct Pose {
  cv::Point2f tip;
  cv::Point2f direction;
  float width = 0;
};

/// The size at which the detector sees a whole photo: always about the same area, in whole cells of its deep layers.
cv::Size overview_size(cv::Size photo);

/// The tracer sees one fingertip upright, at a fixed width and place.
inline constexpr int kCloseUpWidth = 64;
inline constexpr int kCloseUpHeight = 96;
inline const Pose kCloseUpPose{{31.5F, 15}, {0, -1}, 28};

/// From a close-up's pixels to the photo's.
cv::Matx23d close_up_map(const Pose& pose);

/// Brightness against the picture's mean, two colour differences, and 1 for "inside the photo". `rgb` shows a photo of
/// the size `photo` through `to_photo`; what lies beyond its edges is all zeros.
network::Tensor network_input(const cv::Mat3b& rgb, const cv::Matx23d& to_photo, cv::Size photo);

/// Of a whole picture.
inline network::Tensor network_input(const cv::Mat3b& rgb) {
  return network_input(rgb, cv::Matx23d::eye(), rgb.size());
}

}  // namespace ridgeq::locate
