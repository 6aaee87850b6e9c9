#pragma once

#include "core/model/forest.hpp"
#include "lab/train/examples.hpp"

namespace ridgeq::train {

/// NFIQ 2's settings.
struct ForestOptions {
  int trees = 100;
  int depth = 25;
  int candidates = 10;  ///< Measures tried at each split.
  int leaf = 2;         ///< The fewest samples in a leaf.
  int pruning = 1;      ///< A subtree stays only if it corrects more samples than this for each leaf that it adds.
};

struct GrownForest {
  model::Forest forest;  ///< Its prediction is the percentage of trees that vote for class 1.
  double out_of_bag_error = 0;
  /// For each measure, its share of the out-of-bag errors that shuffling one measure at a time adds.
  std::vector<double> importance;
};

/// Breiman's random forest for targets of 0 and 1. Refused examples are passed over. Uses the seed, threads and
/// progress of `options`. Throws Error unless both classes occur.
GrownForest grow_forest(std::span<const Example> examples, const ForestOptions& settings, const Options& options);

}  // namespace ridgeq::train
