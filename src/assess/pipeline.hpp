#pragma once

#include "assess/finger.hpp"
#include "core/model/sample.hpp"

namespace ridgeq::pipeline {

struct FoundFingers {
  Input input = Input::print;
  std::vector<FoundFinger> fingers;
  std::string too_large;  ///< If it is past a limit, why. Then it has no fingers.
};

/// Tells the kind of input, and finds its fingers.
FoundFingers find_fingers(const Source& source, const AssessOptions& options);

/// The finger's assessment, completed. `sample` is of its print.
Assessment score(const FoundFinger& finger, measures::Sample& sample, const Model& model, const AssessOptions& options);

/// The fingers' assessments. Without a model, they are only prepared.
std::vector<Assessment> run(const Source& source, const Model* model, const AssessOptions& options);

}  // namespace ridgeq::pipeline
