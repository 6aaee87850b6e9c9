#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq {

/// The strongest wave in a square window of a picture.
struct RidgeWave {
  Vector centre;
  Vector frequency;      ///< Cycles a pixel, across the ridges.
  float amplitude = 0;   ///< In grey levels.
  float prominence = 0;  ///< The peak's power over the mean at the same period in other directions; noise gives 2 to 4.

  [[nodiscard]] float period() const { return 1 / length(frequency); }

  /// Smooth skin in a JPEG has bands that stand out as well, but they are under a grey level high.
  [[nodiscard]] bool is_clear() const { return prominence >= 8 && amplitude >= 0.8F; }
};

struct PeriodSearch {
  int window = 64;  ///< At least three of the longest periods. A multiple of 8.
  float shortest = 3.5F;
  float longest = 21;
  int most_windows = 24;
};

/// The waves of windows spread evenly over the picture, or over `mask` if that is given. A pixel of the mask stands for
/// `mask_step` of the picture's, each way.
std::vector<RidgeWave> ridge_waves(GreyView grey, const PeriodSearch& search, GreyView mask = {}, int mask_step = 1);

/// The ridge period in pixels on which the clear waves agree; empty where too few do.
std::optional<float> ridge_period(std::span<const RidgeWave> waves);

}  // namespace ridgeq
