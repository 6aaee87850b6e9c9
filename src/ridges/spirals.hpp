#pragma once

#include <vector>

#include "ridges/ridge_field.hpp"

namespace ridgeq::ridges {

inline constexpr float kLeastTrust = 0.2F;  ///< Of a minutia.

struct Minutia {
  Vector at;         ///< In cells.
  Vector direction;  ///< Of length 1, towards the side with the extra ridge.
  float trust = 0;
};

/// The minutiae, as the points around which the ridge phase gains or loses a whole turn; the most trusted first.
std::vector<Minutia> spirals(const RidgeField& field);

}  // namespace ridgeq::ridges
