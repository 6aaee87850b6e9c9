#pragma once

#include <vector>

#include "network/network.hpp"
#include "segment/primary.hpp"
#include "segment/secondary.hpp"

namespace ridgeq::segment {

/// ModelFile::kind of a segmenter.
inline constexpr const char* kSegmenterKind = "segmenter";

struct Weights {
  Perceptron perceptron;
  Classifier classifier;
  network::Network context;
};

/// ModelFile::parameters, with `context` as network::Network reads it.
std::vector<std::uint8_t> pack_weights(const Perceptron& perceptron, const Classifier& classifier, Bytes context);

/// The first four matrices of a segmentation.
Segmentation describe_blocks(const Primary& primary, cv::Size size);

}  // namespace ridgeq::segment
