#pragma once

#include <array>

#include "core/ridge/normalisation.hpp"
#include "core/ridge/phase_field.hpp"

namespace ridgeq::ridge {

/// What a cell of 6 pixels shows. All are 0 in a blank one.
enum BlockFeature : std::uint8_t {
  kConfidence,
  kClarity,       ///< The amplitude of the wave that fits best, where the contrast is 1.
  kContrast,      ///< As a share of the print's typical one.
  kThickness,     ///< Positive where the ridges are wider than the valleys.
  kImbalance,     ///< Its square.
  kCoherence,     ///< The share of the gradients that run across the wave.
  kSteepness,     ///< Of the gradients, against the contrast.
  kIrregularity,  ///< How far the phase strays from the wave's on the way to the next cells.
  kFrequency,     ///< In radians a pixel.
  kGrey,          ///< From 0 to 1.
  kOrientationX,  ///< The wave's direction, at twice its angle, times kConfidence.
  kOrientationY,
  kBlockFeatures
};
using BlockFeatures = std::array<float, kBlockFeatures>;

inline void add_weighted(BlockFeatures& sums, float weight, const BlockFeatures& features) {
  const BlockFeatures terms = features;  // Cannot overlap the sums, so the loop is vectorised.
  for (int feature = 0; feature < kBlockFeatures; ++feature) sums[feature] += weight * terms[feature];
}

struct BlockFeatureMap {
  Plane<BlockFeatures> cells;
  float area = 0;        ///< The sum of the cells' confidence.
  BlockFeatures mean{};  ///< Weighted by it, as is the next.
  Vector middle;
};

BlockFeatureMap block_features(const NormalisedPrint& print, const StructureTensor& tensor, const PhaseField& field);

}  // namespace ridgeq::ridge
