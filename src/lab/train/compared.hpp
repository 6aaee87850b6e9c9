#pragma once

#include "lab/train/examples.hpp"

namespace ridgeq::train {

/// An example for each capture that has mates in the table `options.comparisons`, with its mean mated score as the
/// target. Captures that give none are noted in `summary`. Throws Error for a table that cannot be used.
std::vector<Example> compared_examples(const Options& options, const measures::Selection& selection, Summary& summary);

}  // namespace ridgeq::train
