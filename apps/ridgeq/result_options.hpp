#pragma once

#include "options.hpp"
#include "outcome.hpp"
#include "ridgeq/results.hpp"

namespace ridgeq::cli {

/// The options of the commands that print scores.
struct ResultOptions {
  /// Declares --model, --edition, --format, --measures, --min-score and -o.
  void declare(CLI::App& app, BatchOptions& batch);

  ModelOptions model;
  ResultFormat format = ResultFormat::text;
  Outcome outcome;
};

}  // namespace ridgeq::cli
