#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/lab/experiment.hpp"

namespace ridgeq::experiment {

struct SetSample {
  std::string name;        ///< FINGER_CAPTURE.png
  std::size_t origin = 0;  ///< Copies of one photo share it, and are never compared.
};

using File = std::vector<std::uint8_t>;

struct ExperimentSet {
  std::string group;
  std::string name;
  Input input = Input::photo;
  std::vector<SetSample> samples = {};
  /// The files of the next `batch` samples from `first`, which share the work of making them. For any thread.
  std::function<std::vector<File>(std::size_t first)> make = {};
  std::size_t batch = 1;
};

/// All the sets that the options ask for, by group. Throws Error for a folder that cannot be one.
std::vector<ExperimentSet> sets_of(const Options& options);

/// CSV of every mated pair, and of a seeded choice of the others.
std::string pairs_of(const ExperimentSet& set, std::uint64_t seed);

}  // namespace ridgeq::experiment
