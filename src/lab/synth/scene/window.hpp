#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>

#include "core/image/geometry.hpp"

namespace ridgeq::scene {

inline cv::Point2f quarter_turn(cv::Point2f v) { return {-v.y, v.x}; }

/// A map from pixels to the scene's plane that keeps angles.
struct Window {
  cv::Point2f origin;
  cv::Point2f right;  ///< The step from one column to the next.
  cv::Point2f down;
  cv::Size size;

  [[nodiscard]] cv::Point2f to_scene(cv::Point2f pixel) const { return origin + right * pixel.x + down * pixel.y; }
  [[nodiscard]] cv::Point2f to_scene(int x, int y) const { return origin + right * x + down * y; }
  [[nodiscard]] cv::Point2f step_in_pixels(cv::Point2f step) const {
    return cv::Point2f(step.dot(right), step.dot(down)) / right.dot(right);
  }
  [[nodiscard]] cv::Point2f to_pixel(cv::Point2f point) const { return step_in_pixels(point - origin); }
  [[nodiscard]] float pixel() const { return std::sqrt(right.dot(right)); }
  [[nodiscard]] float extent() const { return pixel() * static_cast<float>(std::max(size.width, size.height)); }
  [[nodiscard]] cv::Point2f centre() const {
    return origin + (right * (size.width - 1) + down * (size.height - 1)) / 2;
  }
  [[nodiscard]] bool contains(cv::Point2f point) const {
    return cv::Rect2f({-0.5F, -0.5F}, cv::Size2f(size)).contains(to_pixel(point));
  }

  /// The window whose pixel (x, y) is this one's pixel `to_pixels(x, y)`.
  [[nodiscard]] Window through(const Affine& to_pixels, cv::Size new_size) const {
    const auto step = [&](Vector pixels) { return right * pixels.x + down * pixels.y; };
    return {to_scene({to_pixels.origin.x, to_pixels.origin.y}), step(to_pixels.right), step(to_pixels.down), new_size};
  }

  /// Calls `visit(x, y, along, across)` for the pixels of a turned box, with their offsets from its middle.
  template <typename Visit>
  void scan(cv::Point2f middle, cv::Point2f axis, cv::Point2f reach, const Visit& visit) const {
    const auto in_box = [&](cv::Point2f v) { return cv::Point2f(v.dot(axis), v.dot(quarter_turn(axis))); };
    const cv::Point2f step = in_box(right);
    for (int y = 0; y < size.height; ++y) {
      const cv::Point2f start = in_box(to_scene(0, y) - middle);
      float first = 0;
      auto last = static_cast<float>(size.width - 1);
      for (const auto [from, by, limit] : {std::array{start.x, step.x, reach.x}, {start.y, step.y, reach.y}}) {
        const float rate = std::copysign(std::max(std::abs(by), 1e-7F), by);
        first = std::max(first, -from / rate - limit / std::abs(rate));
        last = std::min(last, -from / rate + limit / std::abs(rate));
      }
      if (first > last) continue;
      for (int x = cvCeil(first), end = cvFloor(last); x <= end; ++x) {
        visit(x, y, start.x + step.x * static_cast<float>(x), start.y + step.y * static_cast<float>(x));
      }
    }
  }
};

}  // namespace ridgeq::scene
