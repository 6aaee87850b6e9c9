#pragma once

#include <algorithm>
#include <cmath>

#include <opencv2/core/types.hpp>

#include "core/image/geometry.hpp"

namespace ridgeq::synth {

using ridgeq::kPi;
using ridgeq::mix;
inline constexpr float kDegree = kPi / 180;

inline float saturate(float value) { return std::min(std::max(value, 0.F), 1.F); }

/// 0 at `from`, 1 at `to`, and eased between. `from` may be the greater.
inline float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

/// The unit vector at `angle` from +x towards +y.
inline cv::Point2f heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

}  // namespace ridgeq::synth
