#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core/types.hpp>

namespace ridgeq::synth {

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kDegree = kPi / 180;

inline float saturate(float value) { return std::min(std::max(value, 0.F), 1.F); }

/// 0 at `from`, 1 at `to`, and eased between. `from` may be the greater.
inline float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

inline float mix(float from, float to, float share) { return from + (to - from) * share; }

/// The unit vector at `angle` from +x towards +y.
inline cv::Point2f heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

}  // namespace ridgeq::synth
