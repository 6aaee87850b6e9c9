#pragma once

#include <cmath>
#include <opencv2/core.hpp>

#include "lab/synth/scene/colour.hpp"

namespace ridgeq::scene {

/// Between -1 and 1, with a period of 1.
inline float wave(float phase) {
  const float ramp = 2 * std::abs(phase - static_cast<float>(cvFloor(phase)) - 0.5F);
  return 2 * ramp * ramp * (3 - 2 * ramp) - 1;
}

/// Noise without an edge, so that a scene looks the same through any window and at any size. Its deviation is 1.
class Texture {
 public:
  static const Texture& smooth();   ///< Hills about one unit across.
  static const Texture& fractal();  ///< The same, with detail down to a sixteenth of that.

  float operator()(float x, float y) const {
    x *= grain_;
    y *= grain_;
    const int column = cvFloor(x);
    const int row = cvFloor(y);
    const float* above = &values_(row & (kSide - 1), column & (kSide - 1));
    const float* below = above + kSide + 1;
    const float share = x - static_cast<float>(column);
    return mix(mix(above[0], above[1], share), mix(below[0], below[1], share), y - static_cast<float>(row));
  }

 private:
  static constexpr int kSide = 256;

  Texture(float grain, int octaves);

  float grain_;
  cv::Mat1f values_;  ///< With the first row and column repeated at the end.
};

}  // namespace ridgeq::scene
