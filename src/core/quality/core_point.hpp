#pragma once

#include "core/ridge/ridge_map.hpp"

namespace ridgeq::quality {

/// Where the finger's core lies: the point over which the ridges arch, which arches have too. The finger may point any
/// way.
struct CorePoint {
  Vector centre;       ///< In cells. It may lie outside the print.
  float strength = 0;  ///< How well the ridges arch over it, up to about 0.7.
  float cover = 0;     ///< The share of its surroundings that shows clear ridges.
  float flank = 0;     ///< The same on the poorer of its two sides.
};

CorePoint core_point_of(const RidgeMap& map);

}  // namespace ridgeq::quality
