#include "methods/sharpness/sharpness.hpp"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "opencv/convert.hpp"

namespace ridgeq::measures::sharpness {
namespace {

constexpr int kCommonWidth = 352;
constexpr int kMaxHeight = 8 * kCommonWidth;  // A sliver would otherwise grow without bound.

// The ellipses' axes, as shares of the picture's sides. The outer one keeps the finger's outline out, and the inner
// one the flash's highlight.
constexpr double kOuter = 0.8;
constexpr double kInner = 0.2;

// On the 3 by 3 Sobel magnitude. Ridges 9 pixels apart pass the upper one from an amplitude of about 6 grey levels.
constexpr double kLowThreshold = 12;
constexpr double kHighThreshold = 24;

constexpr std::array<std::string_view, 1> kNames = {"Sharpness_EdgeShare"};

cv::Mat1b at_common_width(const cv::Mat1b& picture) {
  if (picture.cols == kCommonWidth) return picture;
  const double scale = static_cast<double>(kCommonWidth) / picture.cols;
  const cv::Size size(kCommonWidth, std::clamp(cvRound(picture.rows * scale), 1, kMaxHeight));
  cv::Mat1b scaled;
  cv::resize(picture, scaled, size, 0, 0, scale <= 0.5 ? cv::INTER_AREA : cv::INTER_LINEAR_EXACT);
  return scaled;
}

/// Half the width of an ellipse's row, in whole pixels. `y` runs from -1 to 1 over the picture.
int half_chord(double axis, double y) {
  return cvRound(std::sqrt(std::max(0.0, axis * axis - y * y)) * kCommonWidth / 2);
}

Refusal compute(Sample& sample, const Wanted& /*wanted*/, std::span<double> values) {
  values[0] = edge_share(sample.plain());
  return Refusal::none;
}

}  // namespace

const Family kFamily = {"sharpness", "1", kNames, compute};

double edge_share(GreyView picture) {
  keep_opencv_on_this_thread();
  const cv::Mat1b whole = at_common_width(as_mat(picture));
  // Only the outer ellipse's box is needed, and a little more for the filters to settle.
  const cv::Point margin(cvFloor(whole.cols * (1 - kOuter) * 0.45), cvFloor(whole.rows * (1 - kOuter) * 0.45));
  cv::Mat1b smooth, edges;
  cv::GaussianBlur(whole(cv::Rect(margin, cv::Point(whole.size()) - margin)), smooth, {5, 5}, 0, 0,
                   cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  cv::Canny(smooth, edges, kLowThreshold, kHighThreshold, 3, true);

  std::ptrdiff_t on_edges = 0, pixels = 0;
  for (int row = 0; row < edges.rows; ++row) {
    const double y = (2.0 * row + 1 - edges.rows) / whole.rows;
    const int outer = half_chord(kOuter, y), inner = half_chord(kInner, y);
    const std::uint8_t* middle = edges[row] + edges.cols / 2;
    on_edges += std::count(middle - outer, middle - inner, 255) + std::count(middle + inner, middle + outer, 255);
    pixels += std::ptrdiff_t{2} * (outer - inner);
  }
  return static_cast<double>(on_edges) / static_cast<double>(pixels);
}

}  // namespace ridgeq::measures::sharpness
