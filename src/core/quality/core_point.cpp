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

/// What a block adds to each place around it: to how well the ridges circle that, and to how much could be seen.
struct Votes {
  using Table = std::array<std::array<float, kSide>, 2 * kReach + 1>;
  Table by_orientation_x{}, by_orientation_y{}, by_confidence{};
  float total = 0;
};

/// The votes from all around, those from above less those from below, and those from the left less those from the
/// right.
enum Lobe : std::uint8_t { kAround, kVertical, kHorizontal, kLobes };

Votes make_votes(Lobe lobe) {
  const auto sign = [](float offset) { return offset > 0 ? 1.0F : offset < 0 ? -1.0F : 0.0F; };
  Votes votes;
  for (int y = 0; y <= 2 * kReach; ++y) {
    for (int x = 0; x <= 2 * kReach; ++x) {
      const Vector offset = position(x - kReach, y - kReach);
      // Only whorls go on round beneath their core, so that side counts a quarter.
      const float side = lobe == kAround ? 0.625F : 0.375F * sign(lobe == kVertical ? offset.y : offset.x);
      const Vector radial = portable::exp(-squared(offset) / (2 * kArchSigma * kArchSigma)) * unit(offset * offset);
      votes.by_orientation_x[y][x] = side * radial.x;
      votes.by_orientation_y[y][x] = side * radial.y;
      votes.total += votes.by_confidence[y][x] = side * length(radial);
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

/// How well the ridges arch over each place, from kReach before the first block on, for each way that the finger may
/// point.
std::array<FloatPlane, 4> arching(const Plane<CoarseBlock>& blocks) {
  static const std::array kVotes{make_votes(kAround), make_votes(kVertical), make_votes(kHorizontal)};
  std::array<FloatPlane, kLobes> fit, seen;
  for (int lobe = 0; lobe < kLobes; ++lobe) {
    fit[lobe] = {blocks.width() + kSide, blocks.height() + 2 * kReach, 0};
    seen[lobe] = {fit[lobe].size(), 0.3F * kVotes[lobe].total};
    for (int y = 0; y < blocks.height(); ++y) {
      for (int x = 0; x < blocks.width(); ++x) {
        for (int row = 0; blocks(x, y).confidence > 0 && row <= 2 * kReach; ++row)
          vote_row(&fit[lobe](x, y + row), &seen[lobe](x, y + row), kVotes[lobe], row, blocks(x, y));
      }
    }
  }
  const auto pointing = [&](Lobe lobe, float way) {
    const auto share = [way](float fits, float fits_aside, float all, float aside) {
      return (fits + way * fits_aside) / (all + way * aside);
    };
    return map_pixels(share, fit[kAround], fit[lobe], seen[kAround], seen[lobe]);
  };
  return {pointing(kVertical, 1), pointing(kVertical, -1), pointing(kHorizontal, 1), pointing(kHorizontal, -1)};
}

}  // namespace

CorePoint core_point_of(const RidgeMap& map) {
  const Plane<CoarseBlock> blocks = blocks_of(map.features.cells);
  const std::array<FloatPlane, 4> ways = arching(blocks);
  const FloatPlane fit =
      map_pixels([](float a, float b, float c, float d) { return std::max(std::max(a, b), std::max(c, d)); }, ways[0],
                 ways[1], ways[2], ways[3]);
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
