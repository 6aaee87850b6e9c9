#pragma once

#include "nfiq2/measures/iso.hpp"
#include "nfiq2/measures/runs.hpp"

namespace ridgeq::measures::iso {

/// What stays light when a print's ridges are thickened and blurred into one dark area. Reads a vector beyond rows.
Runs light_areas(GreyView print);

/// The region of interest: the dark area with the largest bounding box, once the edition has filled its holes.
Runs region_among(Runs light, Edition edition);

}  // namespace ridgeq::measures::iso
