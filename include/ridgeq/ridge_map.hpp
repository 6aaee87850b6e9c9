#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/export.h"

namespace ridgeq {

// A RidgeMap is the one analysis of a finger, from which its score, feedback, quality map and template are read. It
// describes Assessment::print on a grid of square cells. AssessOptions::keep_ridge_map asks for it.

enum class RidgeLayer : std::uint8_t {
  foreground,   ///< 1 where the finger's ridges can be read, else 0.
  residue,      ///< 1 where an earlier finger's ridges show, else 0.
  orientation,  ///< Of the ridges, from 0 to pi, from +x towards +y, which points down.
  frequency,    ///< In ridges a pixel. It is 0 in a cell without contrast, and so are the layers beside it.
  phase,        ///< From -pi to pi: 0 in a valley, and rising towards the orientation plus a quarter turn.
  confidence    ///< From 0, for background or noise, to 1.
};

constexpr auto names_of(RidgeLayer) {
  return std::array{"foreground", "residue", "orientation", "frequency", "phase", "confidence"};
}

struct RidgeGrid {
  int columns = 0;  ///< A white print has none.
  int rows = 0;
  int left = 0;  ///< The first cell's first pixel, in the print.
  int top = 0;
  int cell = 0;  ///< Its side, in pixels.
};

struct RidgeMinutia {
  float x = 0;  ///< In the print's pixels.
  float y = 0;
  float angle = 0;       ///< In radians, anticlockwise from +x as displayed, pointing as in ISO/IEC 19794-2.
  float confidence = 0;  ///< From 0.2 to 1.
  int type = 0;          ///< 1 is a ridge ending, and 2 a bifurcation.
};

RIDGEQ_API RidgeGrid grid_of(const RidgeMap& map);

/// A value for each cell, row by row.
RIDGEQ_API std::vector<float> layer_of(const RidgeMap& map, RidgeLayer layer);

/// The most confident first.
RIDGEQ_API std::vector<RidgeMinutia> minutiae_of(const RidgeMap& map);

}  // namespace ridgeq
