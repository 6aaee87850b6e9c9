#pragma once

#include <array>

#include "measures/sample.hpp"
#include "ridges/spirals.hpp"

namespace ridgeq::measures::utility {

using ridges::Vector;

/// What a cell of 6 pixels shows. All are 0 in a blank one.
enum Trait : std::uint8_t {
  kTrust,
  kClarity,       ///< The amplitude of the wave that fits best, where the contrast is 1.
  kContrast,      ///< As a share of the print's typical one.
  kThickness,     ///< Positive where the ridges are wider than the valleys.
  kImbalance,     ///< Its square.
  kCoherence,     ///< The share of the gradients that run across the wave.
  kSteepness,     ///< Of the gradients, against the contrast.
  kIrregularity,  ///< How far the phase strays from the wave's on the way to the next cells.
  kFrequency,     ///< In radians a pixel.
  kGrey,          ///< From 0 to 1.
  kFlowX,         ///< The wave's direction, at twice its angle, times kTrust.
  kFlowY,
  kTraits
};
using Traits = std::array<float, kTraits>;

inline void add_weighted(Traits& sums, float weight, const Traits& traits) {
  const Traits terms = traits;  // Cannot overlap the sums, so the loop is vectorised.
  for (int trait = 0; trait < kTraits; ++trait) sums[trait] += weight * terms[trait];
}

/// A sample's crop as cells and candidate minutiae, for Sample::shared. An empty crop has none.
struct Skin {
  explicit Skin(Sample& sample);

  Plane<Traits> cells;
  std::vector<ridges::Minutia> minutiae;  ///< In cells.
  float contrast = 0;                     ///< The typical deviation, in grey levels.
  float area = 0;                         ///< The sum of the cells' trust.
  Traits mean{};                          ///< Weighted by it, as is the next.
  Vector middle;
};

}  // namespace ridgeq::measures::utility
