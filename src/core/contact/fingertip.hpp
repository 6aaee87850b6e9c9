#pragma once

#include "core/contact/patches.hpp"
#include "core/contact/scan.hpp"

namespace ridgeq::contact {

/// The direction in which the skin's cells lie, weighted by how plainly they show it, as a vector at twice the angle
/// from the vertical. Zero for a patch that is round or square, or lies on its side as a piece of a joint does.
Vector lean_of(const std::vector<Vector>& cells);

/// The unit vector from a finger's tip to its root.
Vector axis_of(Vector lean);

/// At a right angle to `axis`, from the finger's left to its right.
inline Vector across(Vector axis) { return {axis.y, -axis.x}; }

/// The cells of a finger down to its first crease.
std::vector<Vector> tip_of(const std::vector<Vector>& finger, Vector axis, const GreyPlane& energy);

/// The tip as an upright print, with paper in place of all that is around it.
ScannedFinger cut_out(const GreyPlane& scan, const std::vector<Vector>& tip, Vector axis, int paper);

}  // namespace ridgeq::contact
