#include "core/nn/network.hpp"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <string_view>

#include "core/contactless/locate/views.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/error.hpp"
#include "support/targets.hpp"

namespace ridgeq::locate {
namespace {

using namespace nn;

Tensor random_tensor(cv::RNG& random, Size size, int channels) {
  Tensor tensor(size, channels);
  for (int y = 0; y < size.height; ++y) {
    std::generate_n(tensor.at(0, y), size.width * channels, [&] { return random.uniform(-1.F, 1.F); });
  }
  return tensor;
}

/// One output by the definition, summed in the file's order.
float plain_convolution(const Layer& layer, const Tensor& source, cv::Point cell, int channel) {
  const Layer::Shape& shape = layer.shape;
  const float* weight = &layer.weights(channel % Layer::kChannelGroup, channel / Layer::kChannelGroup);
  float sum = *weight;
  for (int tap = 0; tap < shape.kernel * shape.kernel; ++tap) {
    const cv::Point at =
        cell * shape.stride + cv::Point(tap % shape.kernel - shape.kernel / 2, tap / shape.kernel - shape.kernel / 2);
    for (int input = 0; input < shape.inputs; ++input) {
      weight += Layer::kChannelGroup;
      if (at.inside({{}, as_cv(source.size())})) sum += *weight * source.at(at.x, at.y)[input];
    }
  }
  return sum;
}

TEST(Convolve, EqualsTheDefinitionOnEveryTarget) {
  cv::RNG random(1);
  for (const Layer::Shape shape :
       {Layer::Shape{0, 1, 4, 16, 3, 2, 0, 1}, {0, 1, 16, 32, 3, 1, 0, 0}, {0, 1, 32, 48, 1, 1, 0, 1}}) {
    Layer layer{shape,
                {(1 + shape.kernel * shape.kernel * shape.inputs) * Layer::kChannelGroup,
                 shape.outputs / Layer::kChannelGroup}};
    random.fill(cv::Mat1f(layer.weights.height(), layer.weights.width(), layer.weights.row(0)), cv::RNG::UNIFORM, -1,
                1);
    const Tensor source = random_tensor(random, {7, 5}, shape.inputs);
    const Size size = shape.stride == 2 ? Size{4, 3} : source.size();
    const Tensor coarse = random_tensor(random, Size{size.width + 1, size.height + 1} / 2, shape.outputs);
    test::on_every_target([&] {
      Tensor result(size, shape.outputs);
      convolve(layer, source, &coarse, result);
      for (int cell = 0; cell < size.area(); ++cell) {
        const cv::Point at(cell % size.width, cell / size.width);
        for (int channel = 0; channel < shape.outputs; ++channel) {
          const float sum = plain_convolution(layer, source, at, channel) + coarse.at(at.x / 2, at.y / 2)[channel];
          ASSERT_EQ(result.at(at.x, at.y)[channel], shape.activation != 0 ? std::max(sum, 0.F) : sum);
        }
      }
    });
  }
}

TEST(Network, RefusesAFileThatIsNotWhole) {
  for (const std::string_view file : {"", "something else", "ridgeqN1 cut short"}) {
    EXPECT_THROW(Network::read(Bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size())), Error) << file;
  }
}

TEST(Views, OverviewKeepsItsAreaAndRoughlyThePhotosShape) {
  EXPECT_EQ(overview_size({3024, 4032}), (Size{144, 192}));
  EXPECT_EQ(overview_size({1920, 1080}), (Size{224, 128}));
  EXPECT_EQ(overview_size({1, 60000}), (Size{48, 496}));
}

TEST(Views, CloseUpPutsThePoseUpright) {
  const Affine map = close_up_map({{100, 200}, {1, 0}, 2 * kCloseUpPose.width});
  EXPECT_EQ(map(kCloseUpPose.tip), position(100, 200));
  EXPECT_EQ(map.down, position(-2, 0));
  EXPECT_EQ(map.right, position(0, 2));
}

TEST(Views, InputIsZeroBeyondThePhoto) {
  const Tensor input = network_input({{4, 4, 200}, {4, 4, 100}, {4, 4, 100}}, {{-2, 0}}, {10, 3});
  for (int cell = 0; cell < 16; ++cell) {
    const bool inside = cell % 4 >= 2 && cell / 4 < 3;
    EXPECT_EQ(input.at(cell % 4, cell / 4)[3], inside ? 1 : 0);
    EXPECT_EQ(input.at(cell % 4, cell / 4)[1] > 0, inside);
  }
}

}  // namespace
}  // namespace ridgeq::locate
