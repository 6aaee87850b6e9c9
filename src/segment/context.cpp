#include "segment/context.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace ridgeq::segment {
namespace {

/// Below this clarity, no orientation helps to recover the ridges.
constexpr float kLeastClarity = 0.25F;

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

/// Gives back to the finger each piece of residue that the network is unsure of and that is not much fainter. Something
/// darker than the ridges, such as a card's lettering, can make true ridges look faint to it.
void return_doubtful_residue(Segmentation& blocks) {
  constexpr float kSureOdds = -1.6F;
  constexpr double kLeastContrast = 0.6;
  constexpr double kMostLighter = 0.8;  // In the finger's amplitudes.
  const cv::Mat1b finger = blocks.finger > 0;
  cv::Mat1i labels;
  const int count = cv::connectedComponents((blocks.residue > 0) > finger, labels, 4);
  if (count == 1) return;
  const double amplitude = cv::mean(blocks.amplitude, finger)[0];
  const double lightest = cv::mean(blocks.grey, finger)[0] + kMostLighter * amplitude;
  std::vector<cv::Vec3d> margins(count);
  for (int i = 0; i < labels.size().area(); ++i) {
    margins[labels(i)] += cv::Vec3d(blocks.finger(i) - kSureOdds, blocks.amplitude(i) - kLeastContrast * amplitude,
                                    lightest - blocks.grey(i));
  }
  for (int i = 0; i < labels.size().area(); ++i) {
    if (labels(i) != 0 && std::ranges::min(margins[labels(i)].val) > 0) blocks.finger(i) = blocks.residue(i);
  }
}

}  // namespace

network::Tensor context_inputs(const Primary& primary) {
  const Grid& grid = primary.grid;
  const std::array<float, kLevels> leading = leading_levels(primary);
  const float per_swing = 1 / (3 * leading[kDeviation] + 2);
  network::Tensor inputs({grid.columns, grid.rows}, kContextInputs);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const int i = grid.index(row, column);
      const auto level = [&](Level which) { return primary.levels[which][i]; };
      const auto against_leading = [&](Level which) { return squashed((level(which) - leading[which]) * per_swing); };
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

void judge_in_context(const network::Network& network, const Primary& primary, Segmentation& blocks) {
  constexpr float kOddsOfClarity = 16;
  const network::Tensor outputs = network.run(context_inputs(primary));
  for (cv::Mat1f* field :
       {&blocks.finger, &blocks.readable, &blocks.residue, &blocks.clarity, &blocks.dryness, &blocks.wetness}) {
    field->create(outputs.size());
  }
  for (int row = 0; row < outputs.size().height; ++row) {
    for (int column = 0; column < outputs.size().width; ++column) {
      const float* output = outputs.at(column, row);
      blocks.finger(row, column) = output[kFinger];
      blocks.readable(row, column) = kOddsOfClarity * (output[kClarity] - kLeastClarity);
      blocks.residue(row, column) = output[kResidue];
      blocks.clarity(row, column) = output[kClarity];
      blocks.dryness(row, column) = output[kDryness];
      blocks.wetness(row, column) = output[kWetness];
    }
  }
  return_doubtful_residue(blocks);
}

}  // namespace ridgeq::segment
