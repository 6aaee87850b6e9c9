#include "lab/train/segmenter/context.hpp"

#include <bit>
#include <opencv2/core.hpp>

#include "core/nn/dense.hpp"
#include "core/segment/context.hpp"
#include "io/parallel.hpp"
#include "lab/train/backpropagation.hpp"
#include "lab/train/descent.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

constexpr int kEpochs = 28;
constexpr int kBatch = 6;
constexpr float kRate = 0.003F;
constexpr float kWorthOfFinger = 1.8F;  // To lose a finger's ridges is worse than to keep what lies beside it.
constexpr float kDecay = 0.01F;
constexpr float kStepsPerInput = 63;

cv::Mat as_matrix(nn::Tensor& tensor) {
  return {as_cv(tensor.size()), CV_32FC(tensor.channels()), tensor.at(0, 0), tensor.stride() * sizeof(float)};
}

/// One of the eight ways to turn and mirror blocks, which leave their inputs as they are.
cv::Mat turned(const cv::Mat& blocks, int way) {
  cv::Mat result = (way & 4) != 0 ? cv::Mat(blocks.t()) : blocks.clone();
  if ((way & 3) != 3) cv::flip(result, result, (way & 3) - 1);
  return result;
}

float probability(float log_odds) { return nn::logistic(std::clamp(log_odds, -12.F, 12.F)); }

/// Cross-entropy for the two classes, and squared error, within the finger, for the rest.
void blame_block(const BlockExample& example, cv::Vec3b truth, float weight, float* result) {
  const cv::Vec3f shares = cv::Vec3f(truth) / 255;
  const float finger = shares[0];
  const float of_skin = example.dryness < 0 ? 0 : finger;
  result[segment::kFinger] = weight * mix(1, kWorthOfFinger, finger) * (probability(result[segment::kFinger]) - finger);
  result[segment::kResidue] = 0.3F * weight * (1 - finger) *
                              (probability(result[segment::kResidue]) - (shares[1] > 0.5F * (1 - finger) ? 1.F : 0.F));
  result[segment::kClarity] = 2 * weight * finger * (result[segment::kClarity] - shares[2]);
  result[segment::kDryness] = 1.2F * weight * of_skin * (result[segment::kDryness] - example.dryness);
  result[segment::kWetness] = 1.2F * weight * of_skin * (result[segment::kWetness] - example.wetness);
  std::fill(result + segment::kContextOutputs, result + segment::kContextLayers.back().outputs, 0.F);
}

nn::Network fresh_context(synth::Random random) {
  nn::Network network;
  for (const nn::Layer::Shape& shape : segment::kContextLayers) {
    FloatPlane& weights = network.layers.emplace_back(nn::Layer{shape}).weights;
    const float gain = &shape == &segment::kContextLayers.back() ? 0.1F : 1;
    const float deviation = gain / std::sqrt(static_cast<float>(shape.kernel * shape.kernel * shape.inputs));
    for (int group = 0; group < weights.height(); ++group) {
      for (int i = 0; i < weights.width(); ++i)
        weights(i, group) = i < nn::Layer::kChannelGroup ? 0.1F : random.normal(0, deviation);
    }
  }
  return network;
}

/// What nn::Network::read takes.
std::vector<std::uint8_t> stored(const nn::Network& network) {
  std::vector<std::uint8_t> bytes(nn::kLayersSignature.begin(), nn::kLayersSignature.end());
  for (const nn::Layer& layer : network.layers) {
    std::ranges::copy(std::bit_cast<std::array<std::uint8_t, sizeof layer.shape>>(layer.shape),
                      std::back_inserter(bytes));
    cv::Mat halves;
    as_mat(layer.weights).convertTo(halves, CV_16F);
    bytes.insert(bytes.end(), halves.datastart, halves.dataend);
  }
  return bytes;
}

std::vector<nn::Layer> gradient_of(const Backpropagation& learner, const BlockExample& example, int way) {
  const cv::Mat3b truth = turned(example.truth, way);
  nn::Tensor inputs(size_of(truth.size()), segment::kContextInputs);
  turned(example.inputs, way).convertTo(as_matrix(inputs), CV_32F, 1 / kStepsPerInput);
  return learner.gradient(std::move(inputs), [&](nn::Tensor& result) {
    constexpr float kWeight = 1e-3F;
    for (int y = 0; y < truth.rows; ++y) {
      for (int x = 0; x < truth.cols; ++x) blame_block(example, truth(y, x), kWeight, result.at(x, y));
    }
  });
}

}  // namespace

std::optional<BlockExample> block_example(const LabelledScan& scan, const segment::Perceptron& perceptron) {
  const GreyView print = grey_view(scan.image);
  const segment::Grid grid = segment::grid_over(print);
  if (grid.rows == 0) return {};
  BlockExample example{{}, {}, scan.dryness, scan.wetness};
  nn::Tensor inputs = context_inputs(judge_blocks(print, grid, perceptron));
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
  nn::Network network = fresh_context(random.fork());
  std::vector<Parameters> layers;
  for (nn::Layer& layer : network.layers)
    layers.push_back({std::span(layer.weights.row(0), layer.weights.size().area()), kRate, kDecay});
  std::array<std::vector<nn::Layer>, kBatch> batch;
  descend(layers, steps, [&](int step) {
    const Backpropagation learner(network);
    const std::uint64_t seed = random.bits();
    io::parallel_for(options.threads, batch.size(), [&](std::size_t i) {
      synth::Random lot(seed, {i});
      const BlockExample& example = examples[lot.integer(0, count - 1)];
      batch[i] = gradient_of(learner, example, lot.integer(0, 7));
    });
    for (const std::vector<nn::Layer>& gradient : batch) {
      for (std::size_t n = 0; n < layers.size(); ++n) {
        std::vector<float>& sums = layers[n].gradient;
        std::transform(sums.begin(), sums.end(), gradient[n].weights.row(0), sums.begin(), std::plus());
      }
    }
    if (options.progress) options.progress("steps", step, steps);
  });
  return stored(network);
}

}  // namespace ridgeq::train
