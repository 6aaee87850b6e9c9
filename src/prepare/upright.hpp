#pragma once

#include <opencv2/core.hpp>

#include "locate/locate.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::prepare {

/// A fingertip pointing up, cut at its joint and scaled to a common width. Its tip is the middle of the top row.
struct UprightFingertip {
  /// An adult's ridges are then 6 to 9 pixels apart.
  static constexpr int kFingerWidth = 320;

  cv::Mat1b grey;        ///< Plain luma, never a mirror image.
  cv::Mat1b mask;        ///< 255 on the finger, where it lies in the frame.
  cv::Matx23d to_photo;  ///< To the upright photo's pixels.

  [[nodiscard]] float axis() const { return (grey.cols - 1) / 2.0F; }
};

UprightFingertip turn_upright(const ImageView& photo, const locate::Fingertip& fingertip);

/// 255 on the pad: the oval of the fingertip that would touch a scanner. The rim and the corners by the joint are left
/// out, as they are seen at a slant and mostly show wrinkles.
cv::Mat1b pad_mask(const UprightFingertip& fingertip);

}  // namespace ridgeq::prepare
