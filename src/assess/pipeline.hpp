#pragma once

#include "assess/finger.hpp"

namespace ridgeq::pipeline {

struct Found {
  Input input;
  std::vector<Finger> fingers;
};

/// Tells the kind of input, and finds its fingers. Throws TooLarge for an image past the limits.
Found find_fingers(const Source& source, const AssessOptions& options);

/// Measures the finger's print, and completes its assessment.
void score(Finger& finger, const Model& model, const AssessOptions& options);

/// Both steps. Without a model, the fingers are only prepared.
std::vector<Assessment> run(const Source& source, const Model* model, const AssessOptions& options);

}  // namespace ridgeq::pipeline
