#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "lab/synth/causes.hpp"

namespace ridgeq::experiment {

/// A real photo as a worse camera, or a less careful hand, would have taken it: the JPEG file. Of the causes, blur,
/// motion, darkness, glare, distance, noise and compression act, in proportion to the finger's width in pixels.
std::vector<std::uint8_t> degrade(synth::Random random, const cv::Mat3b& photo, float finger_width,
                                  const synth::PhotoCauses& causes);

}  // namespace ridgeq::experiment
