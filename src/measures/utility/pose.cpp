#include "measures/utility/pose.hpp"

#include <opencv2/core.hpp>

namespace ridgeq::measures::utility {
namespace {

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
  Table by_flow_x{}, by_flow_y{}, by_trust{};
  float total = 0;
};

Votes make_votes() {
  Votes votes;
  for (int y = 0; y <= 2 * kReach; ++y) {
    for (int x = 0; x <= 2 * kReach; ++x) {
      const Vector offset{static_cast<float>(x - kReach), static_cast<float>(y - kReach)};
      // Only whorls go on round beneath their centre.
      const float side = offset.y > 0 ? 1 : offset.y == 0 ? 0.6F : 0.25F;
      const float weight = side * std::exp(-squared(offset) / (2 * kArchSigma * kArchSigma));
      const Vector radial = weight * unit(offset * offset);
      votes.by_flow_x[y][x] = radial.x;
      votes.by_flow_y[y][x] = radial.y;
      votes.total += votes.by_trust[y][x] = length(radial);
    }
  }
  return votes;
}

/// The mean trust and flow of each block.
cv::Mat3f blocks_of(const Skin& skin) {
  cv::Mat3f blocks((skin.cells.height() + kBlock - 1) / kBlock, (skin.cells.width() + kBlock - 1) / kBlock,
                   cv::Vec3f());
  for (int y = 0; y < skin.cells.height(); ++y) {
    for (int x = 0; x < skin.cells.width(); ++x) {
      const Traits& cell = skin.cells(x, y);
      blocks(y / kBlock, x / kBlock) += cv::Vec3f(cell[kTrust], cell[kFlowX], cell[kFlowY]) / (kBlock * kBlock);
    }
  }
  return blocks;
}

void vote_row(float* __restrict fit, float* __restrict seen, const Votes& votes, int row, const cv::Vec3f block) {
  for (int i = 0; i < kSide; ++i) {
    fit[i] += block[1] * votes.by_flow_x[row][i] + block[2] * votes.by_flow_y[row][i];
    seen[i] += block[0] * votes.by_trust[row][i];
  }
}

/// How well the ridges arch over each place, from kReach before the first block on.
cv::Mat1f arching(const cv::Mat3f& blocks) {
  static const Votes kVotes = make_votes();
  cv::Mat1f fit(blocks.size() + cv::Size(kSide, 2 * kReach), 0);
  cv::Mat1f seen(fit.size(), 0.3F * kVotes.total);
  for (int y = 0; y < blocks.rows; ++y) {
    for (int x = 0; x < blocks.cols; ++x) {
      if (blocks(y, x)[0] == 0) continue;
      for (int row = 0; row <= 2 * kReach; ++row)
        vote_row(&fit(y + row, x), &seen(y + row, x), kVotes, row, blocks(y, x));
    }
  }
  return fit / seen;
}

Vector place(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

Pose pose_of(const Skin& skin) {
  const cv::Mat3f blocks = blocks_of(skin);
  const cv::Mat1f fit = arching(blocks);
  cv::Mat1f weights;
  cv::exp(kSharpness * fit, weights);
  weights /= cv::sum(weights)[0];
  Vector centre;
  for (int y = 0; y < fit.rows; ++y) {
    for (int x = 0; x < fit.cols; ++x) centre += weights(y, x) * place(x - kReach, y - kReach);
  }

  constexpr float kSpread = 2 * kCoverSigma * kCoverSigma;
  float left = 0;
  float right = 0;
  for (int y = 0; y < blocks.rows; ++y) {
    for (int x = 0; x < blocks.cols; ++x) {
      const Vector offset = place(x, y) - centre;
      const float share = blocks(y, x)[0] * std::exp(-squared(offset) / kSpread) / (ridges::kPi * kSpread);
      const float rightness = ridges::ramp(offset.x, -1, 1);
      left += (1 - rightness) * share;
      right += rightness * share;
    }
  }
  return {kBlock * centre + Vector{1, 1}, static_cast<float>(weights.dot(fit)), left + right,
          2 * std::min(left, right)};
}

}  // namespace ridgeq::measures::utility
