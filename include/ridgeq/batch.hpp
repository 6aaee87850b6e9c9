#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ridgeq/assess.hpp"
#include "ridgeq/files.hpp"
#include "ridgeq/progress.hpp"

namespace ridgeq {

struct BatchOptions {
  Inputs inputs;
  AssessOptions assess;
  int threads = 0;  ///< 0 is every core.
  Progress progress;
};

/// Gets each file's path and assessments, on one thread at a time, in the order of the input.
using BatchSink = std::function<void(const std::string& path, std::vector<Assessment> assessments)>;

/// Assesses files in parallel, in memory that does not grow with their number. A bad file gets its assessment, with
/// the reason, and the batch goes on.
void assess_files(const BatchOptions& options, const Model& model, const BatchSink& sink);

/// As assess_files(), through prepare_prints().
void prepare_files(const BatchOptions& options, const BatchSink& sink);

}  // namespace ridgeq
