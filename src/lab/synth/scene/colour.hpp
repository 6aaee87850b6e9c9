#pragma once

#include <opencv2/core.hpp>

#include "lab/synth/random.hpp"

namespace ridgeq::scene {

using Colour = cv::Vec3f;  ///< Linear RGB.
using synth::heading;
using synth::kDegree;
using synth::kPi;
using synth::mix;
using synth::Random;
using synth::saturate;
using synth::smoothstep;

inline Colour mix(const Colour& from, const Colour& to, float share) { return from + (to - from) * share; }
inline float luminance(const Colour& colour) { return colour.dot({0.3F, 0.59F, 0.11F}); }

/// A gain near 1 for each channel.
inline Colour random_tint(Random& random, float reach) {
  return {std::exp(random.within(reach)), std::exp(random.within(reach / 2)), std::exp(random.within(reach))};
}

}  // namespace ridgeq::scene
