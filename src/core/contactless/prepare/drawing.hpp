#pragma once

#include "core/contactless/prepare/pose.hpp"

namespace ridgeq::prepare {

/// The field's ridges, dark on white. They fade as their confidence falls, and where it is low the print is blank.
GreyPlane draw_print(const ridge::PhaseField& field, const Unwarping& unwarping);

}  // namespace ridgeq::prepare
