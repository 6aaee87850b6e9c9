#pragma once

#include "assess/finger.hpp"

namespace ridgeq::pipeline {

/// Measures the finger's print, and completes its assessment.
void score(Finger& finger, const Model& model, bool keep_measures);

}  // namespace ridgeq::pipeline
