#pragma once

#include <opencv2/core/mat.hpp>

namespace ridgeq::synth {

/// A Gaussian blur in place, whose cost does not grow with `sigma`.
void blur(cv::Mat& plane, float sigma);

}  // namespace ridgeq::synth
