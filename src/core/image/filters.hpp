#pragma once

// Filters over square windows. The samples at the edges repeat outwards.

#include "core/image/plane.hpp"

namespace ridgeq {

/// It is cut off at `radius`, or else at 2.5 `sigma`.
FloatPlane gaussian_blur(const FloatPlane& plane, float sigma, int radius = 0);
GreyPlane gaussian_blur(const GreyPlane& plane, float sigma, int radius = 0);

GreyPlane box_blur(const GreyPlane& plane, int radius);

/// The greatest sample within `radius`.
FloatPlane dilated(const FloatPlane& plane, int radius);
GreyPlane dilated(const GreyPlane& plane, int radius);

/// The least sample within `radius`.
FloatPlane eroded(const FloatPlane& plane, int radius);
GreyPlane eroded(const GreyPlane& plane, int radius);

/// How far each sample lies from the mean within `radius`.
GreyPlane absolute_detail(const GreyPlane& plane, int radius);

GreyPlane median_3x3(const GreyPlane& plane);

}  // namespace ridgeq
