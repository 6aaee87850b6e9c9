#pragma once

#include "core/image/plane.hpp"

namespace ridgeq {

/// CLAHE (Zuiderveld, 1994), in tiles of at least `tile` pixels a side. No level counts for more than `clip_limit`
/// times the mean.
void equalise(GreyPlane& picture, int tile, float clip_limit);

}  // namespace ridgeq
