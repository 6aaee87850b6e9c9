#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <span>
#include <vector>

namespace ridgeq {

/// The strongest wave in a square window of a picture.
struct RidgeWave {
  cv::Point centre;
  cv::Point2f frequency;  ///< Cycles a pixel, across the ridges.
  float amplitude = 0;    ///< In grey levels.
  float prominence = 0;  ///< The peak's power over the mean at the same period in other directions; noise gives 2 to 4.

  [[nodiscard]] float period() const { return 1 / std::hypot(frequency.x, frequency.y); }

  /// Smooth skin in a JPEG has bands that stand out as well, but they are under a grey level high.
  [[nodiscard]] bool is_clear() const { return prominence >= 8 && amplitude >= 0.8F; }
};

struct PeriodSearch {
  int window = 64;  ///< At least three of the longest periods. Sizes of small factors are quickest.
  float shortest = 3.5F;
  float longest = 21;
  int most_windows = 24;
};

/// The waves of windows spread evenly over the picture, or over the non-zero part of `mask` if that is not empty.
std::vector<RidgeWave> ridge_waves(const cv::Mat1b& grey, const cv::Mat1b& mask, const PeriodSearch& search = {});

/// The ridge period in pixels on which the clear waves agree; empty where too few do.
std::optional<float> ridge_period(std::span<const RidgeWave> waves);

}  // namespace ridgeq
