#pragma once

#include <span>

#include "ridgeq/assessment.hpp"

namespace ridgeq {

/// An RGB picture: the input with its fingers outlined, then each finger's print above a map of its local quality.
/// The assessments are of `input`, with their prints kept. `earlier_fingers` is added to the fingers' numbers.
Image explain(const ImageView& input, std::span<const Assessment> fingers, int earlier_fingers = 0);

/// The finger in white on black, at the size of the upright input.
Image finger_mask(const ImageView& input, const Assessment& finger);

}  // namespace ridgeq
