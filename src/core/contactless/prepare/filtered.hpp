#pragma once

#include "core/image/plane.hpp"

namespace ridgeq::prepare {

/// Turns flat skin at 500 ppi, whose ridges are the bright lines, into a print with dark ridges on white. `pad` marks
/// the cells to use. Where the photo shows no ridges the print is white: nothing is filled in.
GreyPlane filtered_print(const FloatPlane& skin, const GreyPlane& pad);

}  // namespace ridgeq::prepare
