#pragma once

#include "ridgeq/lab/report.hpp"

namespace ridgeq::report {

/// A print at the size of its thumbnail, so that a list of them takes little memory.
std::shared_ptr<const Image> small_print(const Image& print);

/// A small JPEG of a listed finger, or of a whole capture without one. Empty where there is nothing to show.
std::vector<std::uint8_t> thumbnail_of(const Listed& listed);

}  // namespace ridgeq::report
