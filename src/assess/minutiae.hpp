#pragma once

#include "assess/finger.hpp"
#include "ridgeq/minutiae.hpp"

namespace ridgeq::pipeline {

/// Adds the minutiae of each finger to `found`, and returns how many fingers there are, with or without any.
int add_minutiae(const Source& source, const AssessOptions& input, const MinutiaeOptions& options,
                 std::vector<FoundMinutia>& found);

}  // namespace ridgeq::pipeline
