#pragma once

#include "lab/evaluate/comparisons.hpp"
#include "lab/train/examples.hpp"

namespace ridgeq::train {

/// The table `options.comparisons`, and the files of those of its samples that have mates.
struct ComparedFiles {
  evaluate::Comparisons set;
  std::vector<std::string> paths;
  std::vector<std::uint32_t> samples;  ///< Of each path, in `set`.
};

/// Files that are not found are noted in `summary`. Throws Error for a table that cannot be used.
ComparedFiles compared_files(const Options& options, Summary& summary);

/// An example for each capture that has mates in the table `options.comparisons`, with its mean mated score as the
/// target. Captures that give none are noted in `summary`. Throws Error for a table that cannot be used.
std::vector<Example> compared_examples(const Options& options, const measures::Selection& selection, Summary& summary);

}  // namespace ridgeq::train
