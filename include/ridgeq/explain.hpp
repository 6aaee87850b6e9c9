#pragma once

#include <span>

#include "ridgeq/assessment.hpp"
#include "ridgeq/export.h"

namespace ridgeq {

/// An RGB picture: the input with its fingers outlined, then each finger's print above a map of its local quality.
/// The assessments are of `input`, with their prints kept, and best their ridge maps too. `earlier_fingers` is added to
/// the fingers' numbers.
RIDGEQ_API Image explain(const ImageView& input, std::span<const Assessment> fingers, int earlier_fingers = 0);

/// The finger in white on black, at the size of the upright input.
RIDGEQ_API Image finger_mask(const ImageView& input, const Assessment& finger);

}  // namespace ridgeq
