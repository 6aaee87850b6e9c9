#pragma once

// These give the source at `to_source(x, y)` for each pixel of `size`. Edge pixels repeat outwards.

#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq {

/// The last byte of a source must lie within this many of its first.
inline constexpr std::int64_t kMaxSourceBytes = 0x7FFF0000;

/// Linear interpolation in pixels of `depth` bytes, which `source.width` counts: a plane for each of the first three.
std::vector<GreyPlane> warp_linear(GreyView source, int depth, const Affine& to_source, Size size);

/// The source has at least five pixels a side, and its two outermost count as its edge.
GreyPlane warp_cubic(const GreyPlane& source, const Affine& to_source, Size size);

}  // namespace ridgeq
