#pragma once

#include <vector>

#include "core/nn/network.hpp"
#include "core/segment/zhu2006/primary.hpp"
#include "core/segment/zhu2006/secondary.hpp"

namespace ridgeq::segment {

/// ModelFile::kind of a segmenter.
inline constexpr const char* kSegmenterKind = "segmenter";

struct Weights {
  Perceptron perceptron;
  Classifier classifier;
  nn::Network context;
};

/// ModelFile::parameters, with `context` as nn::Network reads it.
std::vector<std::uint8_t> pack_weights(const Perceptron& perceptron, const Classifier& classifier, Bytes context);

/// The first four planes of a segmentation.
Segmentation describe_blocks(const Primary& primary, Size size);

}  // namespace ridgeq::segment
