#pragma once

#include "lab/train/examples.hpp"

namespace ridgeq::train {

/// An example for each finger in the files of the table `options.labels`, found and prepared as for scoring. Files
/// that give none are noted in `summary`. Throws Error for a table that cannot be used, or too few examples.
std::vector<Example> labelled_examples(const Options& options, const measures::Selection& selection, Summary& summary);

}  // namespace ridgeq::train
