#include "locate/views.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace ridgeq::locate {
namespace {

constexpr double kOverviewArea = 144 * 192;
constexpr int kOverviewStep = 16;
/// A longer photo is squeezed.
constexpr double kLongestAspect = 9;
/// Keeps the noise of a black picture from being stretched without limit.
constexpr float kBlackLevel = 4;

/// The columns of a view's row `y` that lie inside the photo.
cv::Range inside_columns(const cv::Matx23d& to_photo, cv::Size photo, int y, int columns) {
  double first = 0;
  double last = columns - 1;
  for (const int axis : {0, 1}) {
    const double half = (axis == 0 ? photo.width : photo.height) / 2.0;
    const double start = to_photo(axis, 1) * y + to_photo(axis, 2) + 0.5 - half;
    const double step = std::copysign(std::max(std::abs(to_photo(axis, 0)), 1e-9), to_photo(axis, 0));
    first = std::max(first, -start / step - half / std::abs(step));
    last = std::min(last, -start / step + half / std::abs(step));
  }
  return first <= last ? cv::Range(cvCeil(first), cvFloor(last) + 1) : cv::Range(0, 0);
}

}  // namespace

cv::Size overview_size(cv::Size photo) {
  const double aspect = std::clamp(photo.aspectRatio(), 1 / kLongestAspect, kLongestAspect);
  const auto side = [](double ratio) {
    return kOverviewStep * cvRound(std::sqrt(kOverviewArea * ratio) / kOverviewStep);
  };
  return {side(aspect), side(1 / aspect)};
}

cv::Matx23d close_up_map(const Pose& pose) {
  const cv::Point2d down = -pose.direction * (pose.width / kCloseUpPose.width);
  const cv::Point2d right(down.y, -down.x);
  const cv::Point2d origin = cv::Point2d(pose.tip) - right * kCloseUpPose.tip.x - down * kCloseUpPose.tip.y;
  return {right.x, down.x, origin.x, right.y, down.y, origin.y};
}

network::Tensor network_input(const cv::Mat3b& rgb, const cv::Matx23d& to_photo, cv::Size photo) {
  std::vector<cv::Range> inside(rgb.rows);
  int sum = 0;
  int count = 0;
  for (int y = 0; y < rgb.rows; ++y) {
    inside[y] = inside_columns(to_photo, photo, y, rgb.cols);
    for (int x = inside[y].start; x < inside[y].end; ++x) sum += rgb(y, x)[0] + rgb(y, x)[1] + rgb(y, x)[2];
    count += 3 * inside[y].size();
  }

  // The square root spares detail in a dark hand before a window, and in a pale one before a white wall.
  const float mean = static_cast<float>(sum) / static_cast<float>(std::max(count, 1));
  std::array<float, 256> tone{};
  for (int level = 0; level < 256; ++level) {
    tone[level] = std::sqrt((static_cast<float>(level) + kBlackLevel) / (mean + kBlackLevel)) - 1;
  }

  network::Tensor input(rgb.size(), 4);
  for (int y = 0; y < rgb.rows; ++y) {
    std::fill_n(input.at(0, y), 4 * rgb.cols, 0.F);
    for (int x = inside[y].start; x < inside[y].end; ++x) {
      const float red = tone[rgb(y, x)[0]];
      const float green = tone[rgb(y, x)[1]];
      const float blue = tone[rgb(y, x)[2]];
      std::ranges::copy(std::array{red + green + blue, 5 * (red - green), 5 * (green - blue), 1.F}, input.at(x, y));
    }
  }
  return input;
}

}  // namespace ridgeq::locate
