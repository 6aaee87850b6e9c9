#pragma once

#include <opencv2/core/mat.hpp>

#include "lab/synth/random.hpp"

namespace ridgeq::synth {

// Random fields with a mean of 0 and a deviation near 1.

/// Independent Gaussian pixels, at the cost of a copy.
cv::Mat1f white_noise(Random& random, cv::Size size);

/// Smooth hills and hollows, each about `grain` pixels across.
cv::Mat1f smooth_noise(Random& random, cv::Size size, float grain);

/// As smooth_noise, with another grain along each axis: streaks, fibres.
cv::Mat1f smooth_noise(Random& random, cv::Size size, cv::Size2f grain);

/// A sum of `octaves` smooth fields from `grain` down, each half as coarse as the last and `gain` times as strong.
cv::Mat1f fractal_noise(Random& random, cv::Size size, float grain, int octaves, float gain = 0.6F);

}  // namespace ridgeq::synth
