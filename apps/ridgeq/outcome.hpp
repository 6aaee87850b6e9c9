#pragma once

#include "ridgeq/batch.hpp"

namespace ridgeq::cli {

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

/// Tells standard error what the user should know of a job that went on.
void print_notes(const std::vector<std::string>& notes);

}  // namespace ridgeq::cli
