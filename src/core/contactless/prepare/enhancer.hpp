#pragma once

#include "core/contactless/prepare/enhancer_input.hpp"
#include "core/ridge/phase_field.hpp"

namespace ridgeq::prepare {

/// The ridges of a photographed fingertip, for each cell of `input`. A cell's confidence is the correlation that it is
/// expected to have with the true ridges.
ridge::PhaseField read_ridges(EnhancerInput input);

}  // namespace ridgeq::prepare
