#pragma once

#include "core/contactless/prepare/unroll.hpp"
#include "core/nn/network.hpp"

namespace ridgeq::prepare {

/// What the enhancer is shown, in use and in training alike: the fingertip laid flat at a fixed width, where an adult's
/// ridges lie about 6 pixels apart.
struct EnhancerInput {
  static constexpr float kScale = 0.75F;  ///< Its pixels for each of the upright fingertip's.
  /// A cell holds its 16 pixels, without shading and at one contrast, and then these.
  enum InputChannel : std::uint8_t { kOnFinger = 16, kContrast, kBrightness, kResolution, kAcross, kAlong, kChannels };

  explicit EnhancerInput(const UprightFingertip& fingertip);

  Unrolling unrolling;
  GreyPlane finger;  ///< For each cell: 255 on the finger, but for its rim.
  nn::Tensor cells;
};

}  // namespace ridgeq::prepare
