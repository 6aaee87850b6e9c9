#pragma once

#include "core/image/cells.hpp"

namespace ridgeq {

/// A Gaussian blur of `sigma` pixels along the ridges, and none across them. `cosine` and `sine` give each cell a
/// vector at twice the angle across the ridges, as in a StructureTensor. Beyond the picture lies 0.
FloatPlane smooth_along_ridges(const FloatPlane& picture, const FloatPlane& cosine, const FloatPlane& sine,
                               float sigma);

/// The picture inside a border of zeros.
FloatPlane bordered(const FloatPlane& picture, int border);

}  // namespace ridgeq
