#pragma once

#include <opencv2/core/mat.hpp>

#include "lab/synth/random.hpp"

namespace ridgeq::synth {

/// From 0 to 1: specks, fibres and smudges, more of them as `dirt` goes from 0 to 1.
cv::Mat1f make_dirt(Random random, cv::Size size, float dirt);

}  // namespace ridgeq::synth
