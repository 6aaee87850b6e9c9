#pragma once

#include "lab/train/examples.hpp"

namespace ridgeq::train {

using ValuesOfFingers = std::vector<std::vector<float>>;

/// Throws Error if the training would write over `input`.
void refuse_as_output(const Options& options, const std::string& input);

/// The measures of each finger in each file, found and prepared as for scoring. Files that give none are noted in
/// `summary`.
std::vector<ValuesOfFingers> measure_files(const std::vector<std::string>& paths, const Options& options,
                                           const measures::Selection& selection, Summary& summary);

}  // namespace ridgeq::train
