#include "lab/synth/blur.hpp"

#include <opencv2/imgproc.hpp>

namespace ridgeq::synth {

void blur(cv::Mat& plane, float sigma) {
  if (sigma < 0.3F) return;
  const int shrink = static_cast<int>(sigma / 1.5F);
  if (shrink < 2) {
    const int taps = 2 * cvCeil(2.6F * sigma) + 1;
    cv::GaussianBlur(plane, plane, {taps, taps}, sigma, sigma, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return;
  }
  const auto spare = [&](int side) { return (shrink - side % shrink) % shrink; };
  cv::Mat padded;
  cv::copyMakeBorder(plane, padded, 0, spare(plane.rows), 0, spare(plane.cols),
                     cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  cv::Mat small;
  cv::resize(padded, small, padded.size() / shrink, 0, 0, cv::INTER_AREA);
  // Shrinking and enlarging blur by half a small pixel themselves.
  const float remaining = sigma / static_cast<float>(shrink);
  blur(small, std::sqrt(remaining * remaining - 0.25F));
  cv::resize(small, padded, padded.size());
  plane = padded(cv::Rect({}, plane.size()));
}

}  // namespace ridgeq::synth
