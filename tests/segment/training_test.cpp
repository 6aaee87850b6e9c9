#include <gtest/gtest.h>

#include "core/segment/segment.hpp"
#include "lab/train/backpropagation.hpp"
#include "prints.hpp"
#include "ridgeq/files.hpp"
#include "ridgeq/lab/train.hpp"
#include "support/scratch.hpp"

namespace ridgeq::train {
namespace {

using nn::Tensor;

template <typename Visit>
void for_each_value(Tensor& tensor, const Visit& visit) {
  for (int y = 0; y < tensor.size().height; ++y)
    std::for_each_n(tensor.at(0, y), tensor.size().width * tensor.channels(), visit);
}

Tensor noise(float gain) {
  synth::Random random(5);
  Tensor tensor({7, 5}, 16);
  for_each_value(tensor, [&](float& value) { value = gain * random.normal(); });
  return tensor;
}

TEST(Backpropagation, CarriesTheTrueGradientThroughStridesSkipConnectionsAndActivations) {
  nn::Network network;
  synth::Random random(1);
  for (const nn::Layer::Shape& shape : std::to_array<nn::Layer::Shape>({{0, 0, 16, 16, 1, 1, 0, nn::kLinear},
                                                                        {1, 0, 16, 32, 3, 2, 0, nn::kRelu},
                                                                        {2, 0, 32, 16, 3, 1, 0, nn::kLinear},
                                                                        {1, 3, 16, 16, 3, 1, 0, nn::kRelu},
                                                                        {4, 1, 16, 16, 1, 1, 0, nn::kSmoothRelu}})) {
    for_each_pixel([&](float& weight) { weight = random.normal(0, 0.1F); },
                   network.layers.emplace_back(nn::Layer{shape}).weights);
  }

  // The loss is half the result's sum of squares, whose gradient is the result itself.
  const auto loss_at = [&](float gain) {
    double loss = 0;
    Tensor result = network.run(noise(gain));
    for_each_value(result, [&](float value) { loss += value * value / 2; });
    return loss;
  };

  // A gain on the input is a gain on the first layer's weights.
  const std::vector<nn::Layer> gradient = Backpropagation(network).gradient(noise(1), [](Tensor&) {});
  double slope = 0;
  for (int i = 0; i < 16 * 16; ++i)
    slope += gradient[0].weight(i / 16, i % 16) * network.layers[0].weight(i / 16, i % 16);
  EXPECT_NEAR(slope / ((loss_at(1.01F) - loss_at(0.99F)) / 0.02), 1, 0.01);
}

TEST(SegmenterRecipe, LearnsToFindAFingerFromFewSamples) {
  const test::Scratch scratch;
  Options options;
  options.model = "segmenter";
  options.samples = 120;
  options.out = scratch.path("segmenter.rqs");
  train(options);
  const synth::Print print = test::good_press();
  for (const SegmentMethod method : {SegmentMethod::context, SegmentMethod::paper}) {
    const cv::Mat1b mask =
        to_mat(segment::segment_print(grey_view(print.image), method, Segmenter::from_file(options.out)).mask());
    EXPECT_GT(test::kept(mask, print.mask), 0.8);
    EXPECT_LT(test::kept(mask, ~print.mask), 0.1);
  }
}

}  // namespace
}  // namespace ridgeq::train
