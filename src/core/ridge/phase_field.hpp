#pragma once

#include <array>
#include <vector>

#include "core/image/geometry.hpp"
#include "core/image/plane.hpp"

namespace ridgeq::ridge {

constexpr int kCellSide = 6;  ///< In pixels of the print.

/// The ridges around the centre of a cell, as a plane wave. Negating `wave` and conjugating `response` gives the same.
struct RidgeCell {
  Vector wave;           ///< Across the ridges, in radians a cell.
  Vector response;       ///< Its angle is the ridge phase.
  float confidence = 0;  ///< From 0, for background or noise, to 1.
};

/// Whether the cell is masked out, or too flat to be measured.
inline bool is_blank(const RidgeCell& cell) { return squared(cell.wave) == 0; }

using PhaseField = Plane<RidgeCell>;

/// Filters the normalised `pixels` with each cell's wave.
void estimate_phase(const FloatPlane& pixels, PhaseField& field);

/// The same, and tunes each wave's length to the ridges, and its direction over `orientation_sigma` cells.
void estimate_phase_and_frequency(const FloatPlane& pixels, float orientation_sigma, PhaseField& field);

/// It is high where one wave explains much of the picture, unless that is as faint as a latent print.
void estimate_confidence(const FloatPlane& contrast, float least_amplitude, PhaseField& field);

/// The cell nearest to a point, or a blank one outside the field.
inline RidgeCell cell_at(const PhaseField& field, Vector at) {
  const int x = rounded(at.x);
  const int y = rounded(at.y);
  return x >= 0 && y >= 0 && x < field.width() && y < field.height() ? field(x, y) : RidgeCell{};
}

/// The unit vectors of 256 angles.
inline const std::array<Vector, 256> kPhasors = [] {
  std::array<Vector, 256> phasors;
  for (int i = 0; i < 256; ++i) phasors[i] = unit_at(static_cast<float>(i) * kPi / 128);
  return phasors;
}();

/// To the nearest 1/256 of a turn, for angles within 16 turns.
inline Vector phasor(float radians) { return kPhasors[rounded(radians * (128 / kPi)) & 255]; }

/// The same ridges, with the wave on the side of `like`.
inline RidgeCell aligned(const RidgeCell& cell, Vector like) {
  const float sign = std::copysign(1.0F, dot(cell.wave, like));
  return {sign * cell.wave, {cell.response.x, sign * cell.response.y}, cell.confidence};
}

/// How far the phase runs ahead, from one cell to the next at `offset`, of what their waves predict. The two are
/// aligned.
inline float phase_surplus(const RidgeCell& from, const RidgeCell& to, Vector offset) {
  return angle_of(to.response * conjugate(from.response) * phasor(-0.5F * dot(from.wave + to.wave, offset)));
}

}  // namespace ridgeq::ridge
