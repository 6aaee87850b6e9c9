#pragma once

#include <string>

#include "ridgeq/assess.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::pipeline {

/// Throws Error for a view without pixels.
void check(const ImageView& image);

/// Why an image is past the limits; empty if it is not.
std::string excess_of(const ImageView& image);

Assessment failure(Status status, std::string message);

Assessment photo_without_finger();

}  // namespace ridgeq::pipeline
