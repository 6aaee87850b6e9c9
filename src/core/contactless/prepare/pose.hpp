#pragma once

#include <vector>

#include "core/ridge/phase_field.hpp"

namespace ridgeq::prepare {

/// How the flat picture of a fingertip is stretched into a print at 500 ppi.
struct Unwarping {
  std::vector<float> columns;  ///< The flat picture's coordinate for each of the print's. Both are whole cells.
  std::vector<float> rows;
  float scale = 1;  ///< The print's pixels for one of the flat picture's, in the middle of the pad.
  bool scaled_by_ridges = false;
};

/// Estimates the finger's scale, roll and pitch from the frequency of all its ridges.
Unwarping fit_pose(const ridge::PhaseField& field);

}  // namespace ridgeq::prepare
