#pragma once

#include <cstdint>

#include "core/ridge/ridge_map.hpp"

namespace ridgeq::match {

using namespace ridge;  // The matcher is written in its terms throughout.

constexpr int kMostMinutiae = 128;

/// A RidgeCell in 32 bits.
struct PackedCell {
  static constexpr float kWaveSteps = 16;  ///< To a radian a cell.

  std::int8_t wave_x = 0;
  std::int8_t wave_y = 0;
  std::uint8_t phase = 0;  ///< In 1/256 of a turn.
  std::uint8_t confidence = 0;
};

/// Two numbers of a descriptor.
struct Duo {
  static constexpr float kOne = 1024;

  std::int16_t x = 0;
  std::int16_t y = 0;
};

// The rows of a descriptor, which describes a minutia's surroundings in its own frame.
constexpr int kNeighbourRows = 48;    ///< The directions of the minutiae near each of so many points.
constexpr int kOrientationRows = 32;  ///< The doubled ridge angle at each of so many points, times its confidence.
constexpr int kConfidenceRows = kOrientationRows / 2;  ///< That confidence.
constexpr int kDescriptorRows = kNeighbourRows + kOrientationRows + kConfidenceRows;

/// All that comparisons need of a print. Lengths are in cells. A minutia is a column, so that vectors span several.
struct Features {
  enum FeatureRow : std::uint8_t { x, y, direction_x, direction_y, confidence, worth, rows };

  int count = 0;
  Plane<float>
      minutiae;  ///< `worth` is less than `confidence` among similar neighbours, which any finger has near a core.
  Plane<Duo> descriptors;
  Plane<PackedCell> cells;
  Plane<PackedCell> samples;  ///< Every second cell of every second row, in one row.
  int samples_across = 0;     ///< Each row of them ends in two blanks.
  float period = 0;           ///< The ridges' mean.

  [[nodiscard]] Vector at(int i) const { return {minutiae(i, x), minutiae(i, y)}; }
  [[nodiscard]] Vector direction(int i) const { return {minutiae(i, direction_x), minutiae(i, direction_y)}; }
};

Features features_of(const RidgeMap& map);

}  // namespace ridgeq::match
