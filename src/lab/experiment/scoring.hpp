#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lab/experiment/sets.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::experiment {

struct NamedModel {
  std::string name;
  Model model;
};

/// Writes each finger's print into `prints`, and returns the CSV of every model's scores. A sample with several fingers
/// becomes one for each, FINGER-N_CAPTURE. A capture without a finger has no score and a blank print.
std::string score_set(ExperimentSet& set, const std::vector<NamedModel>& models, const std::filesystem::path& prints,
                      const Options& options, std::vector<std::string>& notes);

}  // namespace ridgeq::experiment
