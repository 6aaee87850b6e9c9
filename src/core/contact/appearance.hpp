#pragma once

// What a picture looks like, from a few small patches of it.

#include <array>
#include <vector>

#include "core/image/geometry.hpp"
#include "core/image/plane.hpp"

namespace ridgeq::contact {

/// All but the first are in grey levels, and gradients are over two pixels.
struct PatchSample {
  bool is_outermost = false;
  float mean = 0;
  float deviation = 0;
  float slope = 0;     ///< The mean gradient, which shading gives.
  float gradient = 0;  ///< The root mean square of the rest.
  float directed = 0;  ///< That of its part that runs one way.
  Vector centre{};
};

/// So many a side, evenly over a part of the upright picture. None if that is smaller than a patch.
std::vector<PatchSample> sample_patches(const ImageView& image, const Box& part, int count);

using Appearance = std::array<float, 31>;
inline constexpr int kColourfulness = 0;   ///< The place of the root of the mean chroma.
inline constexpr int kStrongGradient = 6;  ///< That of log(1 + the 95th percentile of the patches' gradients).
inline constexpr int kLightLevel = 9;      ///< That of the 90th percentile of their grey, from 0 to 1.

/// The feature vector by which a photo is told from a print. It is of the picture's subject, without the even page or
/// screen around that.
Appearance appearance_of(const ImageView& image);

}  // namespace ridgeq::contact
