#pragma once

#include "ridgeq/lab/experiment.hpp"

namespace ridgeq::experiment {

/// Writes `index.html`, `summary.csv`, and a page for each group.
void write_summary(const Summary& summary, const std::filesystem::path& folder);

}  // namespace ridgeq::experiment
