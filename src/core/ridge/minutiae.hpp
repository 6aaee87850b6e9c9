#pragma once

#include <vector>

#include "core/ridge/phase_field.hpp"

namespace ridgeq::ridge {

inline constexpr float kLeastConfidence = 0.2F;  ///< Of a minutia.

struct PhaseSingularity {
  Vector at;         ///< In cells.
  Vector direction;  ///< Of length 1, towards the side with the extra ridge.
  float confidence = 0;
  bool is_ending = false;  ///< Else it is a bifurcation.
};

/// The minutiae, as the points around which the ridge phase gains or loses a whole turn; the most confident first,
/// and at most twice as many as a rolled print has.
std::vector<PhaseSingularity> phase_singularities(const PhaseField& field);

}  // namespace ridgeq::ridge
