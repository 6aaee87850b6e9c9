#pragma once

#include "core/segment/zhu2006/primary.hpp"
#include "lab/train/segmenter/scans.hpp"
#include "ridgeq/lab/train.hpp"

namespace ridgeq::train {

/// A scan's blocks as the context network sees them, and their truth, in bytes: thousands are held at once.
struct BlockExample {
  cv::Mat inputs;
  cv::Mat3b truth;    ///< The shares of finger and of residue, and the clarity.
  float dryness = 0;  ///< Negative where the scan has no one value.
  float wetness = 0;
};

/// Empty for a white scan.
std::optional<BlockExample> block_example(const LabelledScan& scan, const segment::Perceptron& perceptron);

/// The file of the context network.
std::vector<std::uint8_t> fit_context(synth::Random random, std::span<const BlockExample> examples,
                                      const Options& options);

}  // namespace ridgeq::train
