#include "core/quality/core_point.hpp"

namespace ridgeq::quality {
namespace {

using namespace ridge;

// Lengths are in blocks.
constexpr int kBlock = 3;  // In cells.
constexpr int kReach = 7;
constexpr int kSide = 16;  // Holds twice the reach, in whole vectors.
constexpr float kArchSigma = 3;
constexpr float kCoverSigma = 4;
constexpr float kSharpness = 40;  // The centre is a mean of the best places, so that it never jumps between two.

/// What a block adds to each place around it.
struct Votes {
  using Table = std::array<std::array<float, kSide>, 2 * kReach + 1>;
  Table by_orientation_x{}, by_orientation_y{}, by_confidence{};
  float total = 0;
};

Votes make_votes() {
  Votes votes;
  for (int y = 0; y <= 2 * kReach; ++y) {
    for (int x = 0; x <= 2 * kReach; ++x) {
      const Vector offset{static_cast<float>(x - kReach), static_cast<float>(y - kReach)};
      // Only whorls go on round beneath their centre.
      const float side = offset.y > 0 ? 1 : offset.y == 0 ? 0.6F : 0.25F;
      const float weight = side * portable::exp(-squared(offset) / (2 * kArchSigma * kArchSigma));
      const Vector radial = weight * unit(offset * offset);
      votes.by_orientation_x[y][x] = radial.x;
      votes.by_orientation_y[y][x] = radial.y;
      votes.total += votes.by_confidence[y][x] = length(radial);
    }
  }
  return votes;
}

/// The mean confidence of a block, and its orientation as in the block features.
struct CoarseBlock {
  float confidence = 0;
  Vector orientation;
};

Plane<CoarseBlock> blocks_of(const Plane<BlockFeatures>& cells) {
  constexpr float kShare = 1.0F / (kBlock * kBlock);
  Plane<CoarseBlock> blocks(Size{cells.width() + kBlock - 1, cells.height() + kBlock - 1} / kBlock, {});
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = 0; x < cells.width(); ++x) {
      blocks(x / kBlock, y / kBlock).confidence += kShare * cells(x, y)[kConfidence];
      blocks(x / kBlock, y / kBlock).orientation +=
          kShare * Vector{cells(x, y)[kOrientationX], cells(x, y)[kOrientationY]};
    }
  }
  return blocks;
}

void vote_row(float* __restrict fit, float* __restrict seen, const Votes& votes, int row, const CoarseBlock block) {
  for (int i = 0; i < kSide; ++i) {
    fit[i] += dot(block.orientation, {votes.by_orientation_x[row][i], votes.by_orientation_y[row][i]});
    seen[i] += block.confidence * votes.by_confidence[row][i];
  }
}

/// How well the ridges arch over each place, from kReach before the first block on.
FloatPlane arching(const Plane<CoarseBlock>& blocks) {
  static const Votes kVotes = make_votes();
  FloatPlane fit(blocks.width() + kSide, blocks.height() + 2 * kReach, 0);
  FloatPlane seen(fit.size(), 0.3F * kVotes.total);
  for (int y = 0; y < blocks.height(); ++y) {
    for (int x = 0; x < blocks.width(); ++x) {
      if (blocks(x, y).confidence == 0) continue;
      for (int row = 0; row <= 2 * kReach; ++row)
        vote_row(&fit(x, y + row), &seen(x, y + row), kVotes, row, blocks(x, y));
    }
  }
  return map_pixels(std::divides(), fit, seen);
}

}  // namespace

CorePoint core_point_of(const RidgeMap& map) {
  const Plane<CoarseBlock> blocks = blocks_of(map.features.cells);
  const FloatPlane fit = arching(blocks);
  Vector centre;
  float strength = 0;
  float weights = 0;
  for (int y = 0; y < fit.height(); ++y) {
    for (int x = 0; x < fit.width(); ++x) {
      const float weight = fit(x, y) == 0 ? 1 : portable::exp(kSharpness * fit(x, y));
      centre += weight * position(x - kReach, y - kReach);
      strength += weight * fit(x, y);
      weights += weight;
    }
  }
  centre = centre / weights;

  constexpr float kSpread = 2 * kCoverSigma * kCoverSigma;
  float left = 0;
  float right = 0;
  for (int y = 0; y < blocks.height(); ++y) {
    for (int x = 0; x < blocks.width(); ++x) {
      const Vector offset = position(x, y) - centre;
      const float share = blocks(x, y).confidence * portable::exp(-squared(offset) / kSpread) / (kPi * kSpread);
      const float rightness = ramp(offset.x, -1, 1);
      left += (1 - rightness) * share;
      right += rightness * share;
    }
  }
  return {kBlock * centre + Vector{1, 1}, strength / weights, left + right, 2 * std::min(left, right)};
}

}  // namespace ridgeq::quality
