#include "lab/train/segmenter/context.hpp"

#include <opencv2/core.hpp>

#include "image/opencv.hpp"
#include "io/parallel.hpp"
#include "lab/train/segmenter/learner.hpp"
#include "model/network.hpp"
#include "segment/context.hpp"

namespace ridgeq::train {
namespace {

constexpr int kEpochs = 20;
constexpr int kBatch = 6;
constexpr float kRate = 0.003F;
constexpr float kStepsPerInput = 63;

cv::Mat as_matrix(network::Tensor& tensor) {
  return {tensor.size(), CV_32FC(tensor.channels()), tensor.at(0, 0), tensor.stride() * sizeof(float)};
}

/// One of the eight ways to turn and mirror blocks, which leave their inputs as they are.
cv::Mat turned(const cv::Mat& blocks, int way) {
  cv::Mat result = (way & 4) != 0 ? cv::Mat(blocks.t()) : blocks.clone();
  if ((way & 3) != 3) cv::flip(result, result, (way & 3) - 1);
  return result;
}

float probability(float log_odds) { return model::logistic(std::clamp(log_odds, -12.F, 12.F)); }

/// Cross-entropy for the two classes, and squared error, within the finger, for the rest.
void blame_block(const BlockExample& example, cv::Vec3b truth, float weight, float* result) {
  const cv::Vec3f shares = cv::Vec3f(truth) / 255;
  const float finger = shares[0];
  const float of_skin = example.dryness < 0 ? 0 : finger;
  result[segment::kFinger] = weight * (probability(result[segment::kFinger]) - finger);
  result[segment::kResidue] = 0.3F * weight * (1 - finger) *
                              (probability(result[segment::kResidue]) - (shares[1] > 0.5F * (1 - finger) ? 1.F : 0.F));
  result[segment::kClarity] = 2 * weight * finger * (result[segment::kClarity] - shares[2]);
  result[segment::kDryness] = 1.2F * weight * of_skin * (result[segment::kDryness] - example.dryness);
  result[segment::kWetness] = 1.2F * weight * of_skin * (result[segment::kWetness] - example.wetness);
  std::fill(result + segment::kContextOutputs, result + segment::kContextLayers.back().outputs, 0.F);
}

Learner::Gradient gradient_of(const Learner& learner, const BlockExample& example, int way) {
  const cv::Mat3b truth = turned(example.truth, way);
  network::Tensor inputs(truth.size(), segment::kContextInputs);
  turned(example.inputs, way).convertTo(as_matrix(inputs), CV_32F, 1 / kStepsPerInput);
  return learner.gradient(std::move(inputs), [&](network::Tensor& result) {
    constexpr float kWeight = 1e-3F;
    for (int y = 0; y < truth.rows; ++y) {
      for (int x = 0; x < truth.cols; ++x) blame_block(example, truth(y, x), kWeight, result.at(x, y));
    }
  });
}

}  // namespace

std::optional<BlockExample> block_example(const Scan& scan, const segment::Perceptron& perceptron) {
  const GreyView print = grey_view(scan.image);
  const segment::Grid grid = segment::grid_over(print);
  if (grid.rows == 0) return {};
  BlockExample example{{}, {}, scan.dryness, scan.wetness};
  network::Tensor inputs = context_inputs(judge_blocks(print, grid, perceptron));
  as_matrix(inputs).convertTo(example.inputs, CV_8S, kStepsPerInput);
  cv::Mat truth;
  cv::merge(std::vector{on_blocks(scan.finger, grid), on_blocks(scan.residue, grid), on_blocks(scan.clarity, grid)},
            truth);
  truth.convertTo(example.truth, CV_8U, 255);
  return example;
}

std::vector<std::uint8_t> fit_context(synth::Random random, std::span<const BlockExample> examples,
                                      const Options& options) {
  const int count = static_cast<int>(examples.size());
  const int steps = count * kEpochs / kBatch;
  Learner learner(random.fork(), segment::kContextLayers, kRate, steps);
  std::array<Learner::Gradient, kBatch> batch;
  for (int step = 0; step < steps; ++step) {
    const std::uint64_t seed = random.bits();
    io::parallel_for(options.threads, batch.size(), [&](std::size_t i) {
      synth::Random lot(seed, {i});
      const BlockExample& example = examples[lot.integer(0, count - 1)];
      batch[i] = gradient_of(learner, example, lot.integer(0, 7));
    });
    learner.step(batch);
    if (options.progress) options.progress("steps", step + 1, steps);
  }
  return learner.file();
}

}  // namespace ridgeq::train
