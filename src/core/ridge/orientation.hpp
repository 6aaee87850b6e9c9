#pragma once

#include "core/ridge/normalisation.hpp"
#include "core/ridge/phase_field.hpp"

namespace ridgeq::ridge {

/// Waves of the usual length across the ridges, in the cells that have any contrast. `tensor` is that of the print.
PhaseField orientation_field(const NormalisedPrint& print, const StructureTensor& tensor);

}  // namespace ridgeq::ridge
