#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>

#include "lab/synth/random.hpp"

namespace ridgeq::synth {

// Random fields with a mean of 0 and a deviation near 1.

/// Independent Gaussian pixels, at the cost of a copy.
cv::Mat1f white_noise(Random& random, cv::Size size);

/// Smooth hills and hollows, each about `grain` pixels across.
cv::Mat1f smooth_noise(Random& random, cv::Size size, float grain);

/// As smooth_noise, with another grain along each axis: streaks, fibres.
cv::Mat1f smooth_noise(Random& random, cv::Size size, cv::Size2f grain);

/// A sum of `octaves` smooth fields from `grain` down, each half as coarse as the last and `gain` times as strong.
cv::Mat1f fractal_noise(Random& random, cv::Size size, float grain, int octaves, float gain = 0.6F);

inline float saturate(float value) { return std::min(std::max(value, 0.F), 1.F); }

/// 0 at `from`, 1 at `to`, and eased between. `from` may be the greater.
inline float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

inline float mix(float from, float to, float share) { return from + (to - from) * share; }

}  // namespace ridgeq::synth
