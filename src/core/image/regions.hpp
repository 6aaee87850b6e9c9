#pragma once

// The shapes of masks and polygons.

#include <span>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq {

struct Components {
  Plane<int> labels;  ///< 0 outside the mask, and else from 1 on, in reading order.
  int count = 1;      ///< Of the labels, with 0.
};

/// Pixels are connected through their sides.
Components connected_components(const GreyPlane& mask);

/// Each pixel's distance to the nearest one outside the mask, within 2 %. The mask goes on beyond the plane's edges.
FloatPlane distance_transform(const GreyPlane& mask);

Vector centroid(std::span<const Vector> points);
float polygon_area(std::span<const Vector> polygon);
bool polygon_contains(std::span<const Vector> polygon, Vector point);

/// Clockwise as displayed.
std::vector<Vector> convex_hull(std::vector<Vector> points);

/// The mask of the pixels whose centres lie in `polygon`.
GreyPlane polygon_mask(std::span<const Vector> polygon, Size size);

/// The smallest box of pixels that holds the points, each rounded to a pixel.
Box bounding_box(std::span<const Vector> points);

}  // namespace ridgeq
