#pragma once

#include "core/ridge/ridge_map.hpp"

namespace ridgeq::quality {

/// Signs of dragged skin: how the ridge frequency changes over the print, in shares of its mean.
struct Stretch {
  float spread = 0;      ///< The deviation.
  Vector slope;          ///< Over 6 mm to the right, and downwards.
  float anisotropy = 0;  ///< With the direction of the ridges.
};

Stretch stretch_of(const RidgeMap& map);

}  // namespace ridgeq::quality
