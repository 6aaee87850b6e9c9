#pragma once

#include "core/image/plane.hpp"
#include "nfiq2/measures/runs.hpp"

namespace ridgeq::measures::iso {

/// The lowest level that best parts the pixels at or below it from those above; 0 for a constant image.
int otsu_level(GreyView image);

/// The pixels above `level`. Reads up to a vector beyond each row.
Runs runs_above(GreyView image, int level);

}  // namespace ridgeq::measures::iso
