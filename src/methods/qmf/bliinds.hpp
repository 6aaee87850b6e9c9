#pragma once

#include <array>

#include "methods/qmf/region.hpp"

/// Saad, Bovik and Charrier 2012: statistics of the DCT of 5 by 5 blocks.
namespace ridgeq::measures::qmf {

using BliindsStatistics = std::array<double, 24>;

/// At full, half and quarter size: the shape of a generalised Gaussian fitted to a block's coefficients, their
/// frequency variation, their bands' energy ratio, and the variance of the variation between three orientations. Each
/// is pooled twice: over all blocks, and over the extreme tenth (the lowest shapes, the highest of the others).
BliindsStatistics bliinds_statistics(InkedRegion& region);

/// The prediction from them: about 100 times the correlation of the picture with the finger's true ridges.
double bliinds(const BliindsStatistics& statistics);

}  // namespace ridgeq::measures::qmf
