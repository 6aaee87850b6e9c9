#pragma once

#include "core/image/plane.hpp"

namespace ridgeq::contact {

/// Whether a scan at 500 ppi plainly has light ridges on a dark ground. One that the finger fills shows no ground, and
/// counts as it is.
bool is_negative(GreyView scan);

void invert(GreyPlane& scan);

}  // namespace ridgeq::contact
