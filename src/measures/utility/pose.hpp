#pragma once

#include "measures/utility/skin.hpp"

namespace ridgeq::measures::utility {

/// Where the finger's centre lies: the point over which the ridges arch, which arches have too.
struct Pose {
  Vector centre;       ///< In cells. It may lie outside the print.
  float strength = 0;  ///< How well the ridges arch over it, up to about 0.7.
  float cover = 0;     ///< The share of its surroundings that shows trusted ridges.
  float flank = 0;     ///< The same on the poorer of its two sides.
};

Pose pose_of(const Skin& skin);

}  // namespace ridgeq::measures::utility
