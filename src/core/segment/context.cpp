#include "core/segment/context.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/regions.hpp"

namespace ridgeq::segment {
namespace {

/// Below this clarity, no orientation helps to recover the ridges.
constexpr float kLeastClarity = 0.19F;

/// The levels of the print's clear ridges, weighted towards the strongest, which are the finger's.
std::array<float, kLevels> leading_levels(const Primary& primary) {
  const Grid& grid = primary.grid;
  std::array<double, kLevels> sums{};
  double weights = 1e-9;
  for (int row = 0; row < grid.rows; ++row) {
    for (int i = grid.index(row, 0); i < grid.index(row, grid.columns); ++i) {
      const float lead = (primary.findings[Primary::kResponse][i] + 0.01F) * primary.levels[kDeviation][i];
      const double weight = lead * lead;
      for (int level = 0; level < kLevels; ++level) sums[level] += weight * primary.levels[level][i];
      weights += weight;
    }
  }
  std::array<float, kLevels> levels{};
  std::ranges::transform(sums, levels.begin(), [&](double sum) { return static_cast<float>(sum / weights); });
  return levels;
}

/// The mean angle to the orientations of the four neighbours, in sixteenths of a half turn.
float turn_at(const Primary& primary, int row, int column) {
  const Grid& grid = primary.grid;
  const float* here = primary.findings[Primary::kOrientation] + grid.index(row, column);
  const auto to = [&](bool exists, int step) {
    const float difference = std::abs(*here - here[exists ? step : 0]);
    return std::min(difference, kOrientations - difference);
  };
  return (to(column > 0, -1) + to(column + 1 < grid.columns, 1) + to(row > 0, -grid.stride()) +
          to(row + 1 < grid.rows, grid.stride())) /
         4;
}

/// From all numbers to between -2 and 2.
float squashed(float value) { return 2 * value / (1 + std::abs(value)); }

/// The moments of a set of blocks.
struct BlockMoments {
  double count = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

  void add(const BlockMoments& other) {
    *this = {count + other.count, x + other.x, y + other.y, xx + other.xx, xy + other.xy, yy + other.yy};
  }
  /// Its area over that of the ellipse with its moments: 1 for an ellipse, 0.95 for a rectangle, and less for a dent.
  [[nodiscard]] double ovalness() const {
    const double spread = (xx - x * x / count) * (yy - y * y / count) - (xy - x * y / count) * (xy - x * y / count);
    return count * count / (4 * kPi * std::sqrt(spread + 1));
  }
};

/// One finger leaves an oval, and two leave a dented shape. So residue that completes the finger's oval is its own
/// fainter part.
bool completes_the_finger(const Segmentation& blocks) {
  BlockMoments finger, both;
  for (int row = 0; row < blocks.finger.height(); ++row) {
    for (int column = 0; column < blocks.finger.width(); ++column) {
      const double x = column, y = row;
      const BlockMoments block{1, x, y, x * x, x * y, y * y};
      if (blocks.finger(column, row) > 0) finger.add(block);
      if (blocks.region(column, row) != Region::background) both.add(block);
    }
  }
  constexpr double kLeastOvalness = 0.99, kLeastGain = 0.02;
  return both.ovalness() > std::max(finger.ovalness() + kLeastGain, kLeastOvalness);
}

/// Residue is what an earlier finger left beside a present one. So the finger gets back all of it where there is hardly
/// a finger or the two are one, and else each piece that the network is unsure of and that is not much fainter.
void return_doubtful_residue(Segmentation& blocks) {
  constexpr int kSmallestFinger = 300;  // In blocks: 50 square millimetres.
  constexpr float kSureOdds = -1.6F;
  constexpr double kLeastContrast = 0.5;
  constexpr double kMostLighter = 0.8;  // In the finger's amplitudes.
  const auto is_residue = [](float finger, float residue) { return mask_level(finger <= 0 && residue > 0); };
  const Components pieces = connected_components(map_pixels(is_residue, blocks.finger, blocks.residue));
  if (pieces.count == 1) return;
  int finger_blocks = 0, residue_blocks = 0;
  for_each_pixel(
      [&](float finger, float readable, int piece) {
        finger_blocks += finger > 0 && readable > 0 ? 1 : 0, residue_blocks += piece != 0 ? 1 : 0;
      },
      blocks.finger, blocks.readable, pieces.labels);
  const bool stands_alone =
      finger_blocks < std::min(kSmallestFinger, residue_blocks / 2) || completes_the_finger(blocks);
  const double amplitude = blocks.mean_in_finger(blocks.amplitude);
  const double lightest = blocks.mean_in_finger(blocks.grey) + kMostLighter * amplitude;
  std::vector<std::array<double, 3>> margins(pieces.count);
  const auto add = [&](int piece, float finger, float height, float grey) {
    margins[piece][0] += finger - kSureOdds;
    margins[piece][1] += height - kLeastContrast * amplitude;
    margins[piece][2] += lightest - grey;
  };
  for_each_pixel(add, pieces.labels, blocks.finger, blocks.amplitude, blocks.grey);
  const auto give_back = [&](int piece, float& finger, float residue) {
    if (piece != 0 && (stands_alone || std::ranges::min(margins[piece]) > 0)) finger = residue;
  };
  for_each_pixel(give_back, pieces.labels, blocks.finger, blocks.residue);
}

}  // namespace

nn::Tensor context_inputs(const Primary& primary) {
  const Grid& grid = primary.grid;
  const std::array<float, kLevels> leading = leading_levels(primary);
  const float per_swing = 1 / (3 * leading[kDeviation] + 2);
  nn::Tensor inputs({grid.columns, grid.rows}, kContextInputs);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const int i = grid.index(row, column);
      const auto level = [&](BlockLevel which) { return primary.levels[which][i]; };
      const auto against_leading = [&](BlockLevel which) {
        return squashed((level(which) - leading[which]) * per_swing);
      };
      const auto centred = [](float feature) { return 4 * feature - 2; };
      float* input = inputs.at(column, row);
      *input++ = 3 * primary.findings[Primary::kResponse][i] - 1;
      *input++ = 2 * primary.findings[Primary::kOwnResponse][i] - 1;
      *input++ = squashed(turn_at(primary, row, column)) - 1;
      *input++ = 2 * squashed(amplitude_of(primary.projection[kStrength][i]) * per_swing * 1.5F) - 2;
      *input++ = 2 * squashed(level(kDeviation) * per_swing * 4.5F) - 2;
      *input++ = against_leading(kMean);
      *input++ = against_leading(kDarkest);
      *input++ = against_leading(kLightest);
      *input++ = centred((level(kLightest) - level(kMean) + 1) / (level(kLightest) - level(kDarkest) + 2));
      *input++ = 2 * primary.grey[kBrightness][i] - 1;
      *input++ = centred(primary.grey[kContrast][i]);
      *input++ = centred(primary.grey[kSteepness][i]);
      *input++ = centred(0.75F * primary.projection[kExplained][i]);
      *input++ = centred(primary.projection[kDisagreement][i]) + 1;
      *input++ = centred(primary.projection[kFrequency][i]);
      *input = centred(primary.projection[kDarkShare][i]);
    }
  }
  return inputs;
}

void judge_in_context(const nn::Network& network, const Primary& primary, Segmentation& blocks) {
  constexpr float kOddsOfClarity = 16;
  const nn::Tensor outputs = network.run(context_inputs(primary));
  for (FloatPlane* field :
       {&blocks.finger, &blocks.readable, &blocks.residue, &blocks.clarity, &blocks.dryness, &blocks.wetness}) {
    *field = FloatPlane(outputs.size());
  }
  for (int row = 0; row < outputs.size().height; ++row) {
    for (int column = 0; column < outputs.size().width; ++column) {
      const float* output = outputs.at(column, row);
      blocks.finger(column, row) = output[kFinger];
      blocks.readable(column, row) = kOddsOfClarity * (output[kClarity] - kLeastClarity);
      blocks.residue(column, row) = output[kResidue];
      blocks.clarity(column, row) = output[kClarity];
      blocks.dryness(column, row) = output[kDryness];
      blocks.wetness(column, row) = output[kWetness];
    }
  }
  return_doubtful_residue(blocks);
}

}  // namespace ridgeq::segment
