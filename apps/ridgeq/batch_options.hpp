#pragma once

#include "command.hpp"
#include "ridgeq/batch.hpp"

namespace ridgeq::cli {

/// Declares --input, --ppi, --size, --hand and --position.
void add_capture_options(CLI::App& app, AssessOptions& options);

/// Declares the paths, -r and --list.
void add_input_options(CLI::App& app, Inputs& inputs);

/// Declares the input options, -j and the capture options.
void add_batch_options(CLI::App& app, BatchOptions& options);

/// Declares -j.
void add_threads_option(CLI::App& app, int& threads);

/// Declares -o.
void add_output_option(CLI::App& app, Inputs& inputs);

/// Keeps the exit status of a batch.
class Outcome {
 public:
  void note(const Assessment& assessment);

  /// A sink that notes each assessment, and tells standard error of those without a finger.
  BatchSink complain();

  /// Complains if there was no file at all.
  [[nodiscard]] int exit_status() const;

  std::optional<int> min_score;

 private:
  bool any_ = false;
  bool unread_ = false;
  bool below_ = false;
};

}  // namespace ridgeq::cli
