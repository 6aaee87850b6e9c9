#pragma once

#include <functional>
#include <string>

#include "batch/file_input.hpp"
#include "io/output_folder.hpp"
#include "io/parallel.hpp"
#include "ridgeq/batch.hpp"

namespace ridgeq::batch {

/// Gives the task for one file. Called on one thread at a time, in the order of the input.
using FileTask = std::function<io::Task(const std::string& path)>;

/// Runs a task for each of the batch's files, and reports progress.
void run_batch(const BatchOptions& options, const FileTask& task_for);

/// Gives the job for the captures of a file, whose outputs' paths begin with `stem`.
using WritingJob = std::function<CaptureJob(const std::string& stem)>;

/// Runs a batch that writes into `folder`.
void run_writing_batch(const BatchOptions& options, const std::filesystem::path& folder,
                       io::OutputFolder::Naming naming, const WritingJob& job_for, const BatchSink& sink);

}  // namespace ridgeq::batch
