#pragma once

#include "lab/train/examples.hpp"

namespace ridgeq::train {

/// The measured examples by column, each value as the number of its quantile. Trees then split on histograms, and
/// their thresholds are few enough to pack into a small file without loss.
struct Binned {
  static constexpr std::size_t kBins = 256;

  explicit Binned(std::span<const Example> examples);

  std::vector<float> targets;
  std::vector<std::vector<std::uint8_t>> columns;
  std::vector<std::vector<float>> thresholds;  ///< A value lies in bin b or below if it is at most thresholds[m][b].
};

}  // namespace ridgeq::train
