#include "lab/train/segmenter/paper.hpp"

#include <bit>
#include <numeric>
#include <opencv2/core.hpp>

#include "core/segment/weights.hpp"
#include "lab/train/descent.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

using segment::kFeatures;
using segment::kOrientations;
using segment::Perceptron;

/// The inputs are learnt as (feature - 0.5) * kSpread, which converges sooner.
constexpr float kSpread = 6;

struct Judgement {
  std::array<float, kFeatures + 1> inputs;  // The last is 1, for the bias.
  float target;
};

/// From 0 to 1 for each block.
cv::Mat1f recoverable(const LabelledScan& press, const segment::Grid& grid) {
  cv::Mat1f clear = on_blocks(press.clarity.mul(press.finger), grid);
  for (float& value : clear) value = synth::smoothstep(0.3F, 0.55F, value);
  return clear;
}

/// Some of the blocks, each under its true orientation, and under two at random: clear ridges are negatives there.
void collect(synth::Random& random, const LabelledScan& press, std::vector<Judgement>& judgements) {
  const segment::Grid grid = segment::grid_over(grey_view(press.image));
  if (grid.rows == 0) return;
  const segment::FeatureReader reader(grey_view(press.image), grid);
  const cv::Mat1f clear = recoverable(press, grid);
  segment::GroupFeatures group;
  for (int index = 0; index < grid.end(); ++index) {
    const int lane = index % segment::kGroup;
    if (lane == 0) reader.read(index, group);
    const cv::Point block(index % grid.stride(), index / grid.stride());
    const cv::Point cell = (cv::Point(grid.left, grid.top) + block * segment::kBlock + cv::Point(4, 4)) / synth::kCell;
    if (!cell.inside({{}, press.orientation.size()}) || !block.inside({{}, clear.size()}) || !random.chance(0.2F))
      continue;

    const float truth = press.orientation(cell) * kOrientations / synth::kPi;
    for (const int k : {cvRound(truth) % kOrientations, random.integer(0, 15), random.integer(0, 15)}) {
      Judgement& judgement = judgements.emplace_back();
      float* input = judgement.inputs.data();
      for (const auto& feature : group.grey) *input++ = (feature[lane] - 0.5F) * kSpread;
      for (const auto& feature : group.projection[k]) *input++ = (feature[lane] - 0.5F) * kSpread;
      *input = 1;
      const float off = std::abs(std::remainder(truth - static_cast<float>(k), float{kOrientations}));
      judgement.target = clear(block) * synth::smoothstep(2.4F, 0.6F, off);
    }
  }
}

void add_gradient(const Perceptron& weights, const Judgement& judgement, Perceptron& gradient) {
  std::array<float, Perceptron::kHidden + 1> hidden;
  for (int h = 0; h < Perceptron::kHidden; ++h) {
    hidden[h] =
        std::max(std::inner_product(judgement.inputs.begin(), judgement.inputs.end(), weights.hidden[h], 0.F), 0.F);
  }
  hidden.back() = 1;
  const float error =
      synth::saturate(std::inner_product(hidden.begin(), hidden.end(), weights.output, 0.F)) - judgement.target;
  for (std::size_t h = 0; h < hidden.size(); ++h) gradient.output[h] += error * hidden[h];
  for (int h = 0; h < Perceptron::kHidden; ++h) {
    const float blame = hidden[h] > 0 ? error * weights.output[h] : 0;
    for (int f = 0; f <= kFeatures; ++f) gradient.hidden[h][f] += blame * judgement.inputs[f];
  }
}

/// Calls `visit(blocks, grid, press)` for each press that is not white.
template <typename Visit>
void for_each_primary(const Perceptron& perceptron, std::span<const LabelledScan> presses, const Visit& visit) {
  for (const LabelledScan& press : presses) {
    const GreyView print = grey_view(press.image);
    const segment::Grid grid = segment::grid_over(print);
    if (grid.rows > 0) visit(describe_blocks(judge_blocks(print, grid, perceptron), print.size()), grid, press);
  }
}

}  // namespace

Perceptron fit_perceptron(synth::Random random, std::span<const LabelledScan> presses) {
  constexpr int kBatch = 128;
  constexpr int kEpochs = 10;
  std::vector<Judgement> judgements;
  for (const LabelledScan& press : presses) collect(random, press, judgements);

  using Flat = std::array<float, sizeof(Perceptron) / sizeof(float)>;
  Flat flat;
  for (float& weight : flat) weight = random.normal(0, 0.25F);
  const int count = static_cast<int>(judgements.size());
  const int steps = count / kBatch * kEpochs;
  std::array parameters{Parameters{flat, 0.008F, 0.01F}};
  descend(parameters, steps, [&](int) {
    const auto weights = std::bit_cast<Perceptron>(flat);
    Perceptron gradient{};
    for (int i = 0; i < kBatch; ++i) add_gradient(weights, judgements[random.integer(0, count - 1)], gradient);
    std::ranges::copy(std::bit_cast<Flat>(gradient), parameters[0].gradient.begin());
  });

  auto perceptron = std::bit_cast<Perceptron>(flat);
  for (auto& unit : perceptron.hidden) {
    for (int f = 0; f < kFeatures; ++f) {
      unit[f] *= kSpread;
      unit[kFeatures] -= 0.5F * unit[f];
    }
  }
  return perceptron;
}

float fit_threshold(const Perceptron& perceptron, std::span<const LabelledScan> presses) {
  constexpr int kBins = 100;
  std::array<int, kBins + 1> surplus{};  // Of recoverable blocks over others, by response.
  for_each_primary(
      perceptron, presses, [&](const segment::Segmentation& blocks, const auto& grid, const LabelledScan& press) {
        const cv::Mat1f clear = recoverable(press, grid);
        for (int i = 0; i < clear.size().area(); ++i)
          surplus.at(cvFloor(blocks.response(i % clear.cols, i / clear.cols) * kBins)) += clear(i) > 0.5F ? 1 : -1;
      });
  std::partial_sum(surplus.begin(), surplus.end(), surplus.begin());
  return static_cast<float>(std::ranges::min_element(surplus) - surplus.begin() + 1) / kBins;
}

segment::Classifier fit_classifier(const Perceptron& perceptron, float threshold,
                                   std::span<const LabelledScan> presses) {
  using Terms = cv::Vec<double, 5>;
  // The normal equations of residue and of the finger, apart, since the finger has ten times the blocks.
  std::array<cv::Matx<double, 5, 5>, 2> products{};
  std::array<Terms, 2> sums{};
  for_each_primary(perceptron, presses,
                   [&](const segment::Segmentation& blocks, const auto& grid, const LabelledScan& press) {
                     const segment::SecondaryTerms terms(blocks, threshold);
                     const cv::Mat1f side = on_blocks(press.finger - press.residue, grid);
                     for (int row = 0; row < grid.rows; ++row) {
                       for (int column = 0; column < grid.columns; ++column) {
                         if (blocks.response(column, row) < threshold || std::abs(side(row, column)) < 0.9F) continue;
                         const Terms here = cv::Vec<float, 5>(terms.at(column, row).data());
                         const std::size_t is_finger = side(row, column) > 0 ? 1 : 0;
                         products[is_finger] += here * here.t();
                         sums[is_finger] += here;
                       }
                     }
                   });
  constexpr double kResidueShare = 0.5;  // Of the finger's weight.
  const double residue_weight = kResidueShare * sums[1][0] / std::max(sums[0][0], 1.0);
  const Terms weights =
      (products[1] + residue_weight * products[0]).solve(Terms(sums[1] - residue_weight * sums[0]), cv::DECOMP_LU);
  segment::Classifier classifier{threshold, {}};
  std::copy_n(weights.val, classifier.weights.size(), classifier.weights.begin());
  return classifier;
}

}  // namespace ridgeq::train
