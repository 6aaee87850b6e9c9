#pragma once

#include "core/image/sampling.hpp"
#include "core/nn/network.hpp"

namespace ridgeq::locate {

// What the two networks are shown, in use and in training alike.

/// Where a fingertip is thought to be.
struct FingertipPose {
  Vector tip;
  Vector direction;
  float width = 0;
};

/// The size at which the detector sees a whole photo: always about the same area, in whole cells of its deep layers.
Size overview_size(Size photo);

/// The tracer sees one fingertip upright, at a fixed width and place.
inline constexpr int kCloseUpWidth = 64;
inline constexpr int kCloseUpHeight = 96;
inline const FingertipPose kCloseUpPose{{31.5F, 15}, {0, -1}, 28};

/// From a close-up's pixels to the photo's.
Affine close_up_map(const FingertipPose& pose);

/// Brightness against the picture's mean, two colour differences, and 1 for "inside the photo". `rgb` shows a photo of
/// the size `photo` through `to_photo`; what lies beyond its edges is all zeros.
nn::Tensor network_input(const RgbPlanes& rgb, const Affine& to_photo, Size photo);

/// Of a whole picture.
inline nn::Tensor network_input(const RgbPlanes& rgb) { return network_input(rgb, {}, rgb.red.size()); }

}  // namespace ridgeq::locate
