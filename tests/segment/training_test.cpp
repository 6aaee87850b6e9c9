#include <gtest/gtest.h>

#include "lab/train/segmenter/learner.hpp"
#include "prints.hpp"
#include "ridgeq/files.hpp"
#include "ridgeq/lab/train.hpp"
#include "segment/segment.hpp"
#include "support/scratch.hpp"

namespace ridgeq::train {
namespace {

using network::Tensor;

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

TEST(Learner, CarriesTheTrueGradientBackThroughStridesAndAddends) {
  constexpr auto kShapes = std::to_array<network::Layer::Shape>(
      {{0, 0, 16, 16, 1, 1, 0, 0}, {1, 0, 16, 32, 3, 2, 0, 1}, {2, 0, 32, 16, 3, 1, 0, 0}, {1, 3, 16, 16, 3, 1, 0, 1}});
  const Learner learner(synth::Random(1), kShapes, 0.01F, 1);
  // The loss is half the result's sum of squares, whose gradient is the result itself.
  const auto loss_at = [&](float gain) {
    double loss = 0;
    std::ignore = learner.gradient(
        noise(gain), [&](Tensor& result) { for_each_value(result, [&](float value) { loss += value * value / 2; }); });
    return loss;
  };
  // A gain on the input is a gain on the first layer's weights.
  const std::vector<float> gradient = learner.gradient(noise(1), [](Tensor&) {})[0];
  const std::vector<std::uint8_t> file = learner.file();
  cv::Mat1f weights;
  cv::Mat(1, 17 * 16, CV_16F, const_cast<std::uint8_t*>(&file[24])).convertTo(weights, CV_32F);
  double slope = 0;
  for (int i = 16; i < weights.cols; ++i) slope += gradient[i] * weights(i);
  EXPECT_NEAR(slope / ((loss_at(1.01F) - loss_at(0.99F)) / 0.02), 1, 0.01);
}

TEST(SegmenterRecipe, LearnsToFindAFingerFromFewSamples) {
  const test::Scratch scratch;
  Options options;
  options.model = "segmenter";
  options.samples = 80;
  options.out = scratch.path("segmenter.rqs");
  train(options);
  const synth::Print print = test::good_press();
  for (const SegmentMethod method : {SegmentMethod::context, SegmentMethod::paper}) {
    const cv::Mat1b mask =
        segment::segment_print(grey_view(print.image), method, Segmenter::from_file(options.out)).mask();
    EXPECT_GT(test::kept(mask, print.mask), 0.8);
    EXPECT_LT(test::kept(mask, ~print.mask), 0.1);
  }
}

}  // namespace
}  // namespace ridgeq::train
