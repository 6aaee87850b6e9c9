#pragma once

#include <string>

#include "ridgeq/assess.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::pipeline {

/// Throws Error for a view without pixels, and TooLarge for one past the limits.
void check(const ImageView& image);

Assessment failure(Status status, std::string message);

Assessment photo_without_finger();

}  // namespace ridgeq::pipeline
