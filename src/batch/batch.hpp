#pragma once

#include <functional>
#include <string>

#include "batch/file_input.hpp"
#include "io/parallel.hpp"
#include "ridgeq/batch.hpp"

namespace ridgeq::batch {

/// Gives the task for one file. Called on one thread at a time, in the order of the input.
using FileTask = std::function<io::Task(const std::string& path)>;

/// Runs a task for each of the batch's files, and reports progress.
void run_batch(const BatchOptions& options, const FileTask& task_for);

/// Runs `job` on each capture of each file.
void run_capture_batch(const BatchOptions& options, const CaptureJob& job, const BatchSink& sink);

}  // namespace ridgeq::batch
