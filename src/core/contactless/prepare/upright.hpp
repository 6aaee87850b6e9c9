#pragma once

#include "core/contactless/locate/locate.hpp"
#include "core/image/plane.hpp"

namespace ridgeq::prepare {

/// A fingertip pointing up, cut at its joint and scaled to a common width. Its tip is the middle of the top row.
struct UprightFingertip {
  /// An adult's ridges are then 6 to 9 pixels apart.
  static constexpr int kFingerWidth = 320;

  GreyPlane grey;   ///< Plain luma, never a mirror image.
  GreyPlane mask;   ///< 255 on the finger, where it lies in the frame.
  Affine to_photo;  ///< To the upright photo's pixels.

  [[nodiscard]] float axis() const { return (grey.width() - 1) / 2.0F; }
};

UprightFingertip turn_upright(const ImageView& photo, const locate::Fingertip& fingertip);

/// 255 on the pad: the oval of the fingertip that would touch a scanner. The rim and the corners by the joint are left
/// out, as they are seen at a slant and mostly show wrinkles.
GreyPlane pad_mask(const UprightFingertip& fingertip);

}  // namespace ridgeq::prepare
