#pragma once

#include <filesystem>
#include <string>

#include "batch_options.hpp"
#include "ridgeq/model.hpp"
#include "ridgeq/results.hpp"

namespace ridgeq::cli {

/// Declares --model and --edition.
void add_model_options(CLI::App& app, std::string& model, std::string& edition);

/// The options of the commands that print scores.
struct ResultOptions {
  /// Declares --model, --edition, --format, --measures, --min-score and -o.
  void declare(CLI::App& app, AssessOptions& assess, Inputs& inputs);

  [[nodiscard]] Model open_model() const { return Model::open(model, edition); }

  std::string model = "default";
  std::string edition;
  ResultFormat format = ResultFormat::text;
  Outcome outcome;
};

}  // namespace ridgeq::cli
