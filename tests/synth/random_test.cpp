#include "lab/synth/random.hpp"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "lab/synth/noise.hpp"
#include "lab/synth/skin.hpp"

namespace ridgeq::synth {
namespace {

TEST(Random, KeysGiveRepeatableAndDistinctStreams) {
  EXPECT_EQ(Random(1, {2, 3}).bits(), Random(1, {2, 3}).bits());
  EXPECT_NE(Random(1, {2, 3}).bits(), Random(1, {3, 2}).bits());
  EXPECT_NE(Random(1, {0}).bits(), Random(1).bits());
}

TEST(Random, IntegersCoverBothEndsEvenly) {
  Random random(1);
  std::array<int, 4> counts{};
  for (int i = 0; i < 8000; ++i) ++counts.at(random.integer(-1, 2) + 1);
  for (const int count : counts) EXPECT_NEAR(count, 2000, 150);
}

TEST(Noise, FieldsHaveZeroMeanAndUnitDeviation) {
  Random random(2);
  const cv::Size size(601, 403);
  for (const cv::Mat1f& field : {white_noise(random, size), smooth_noise(random, size, 7.3F),
                                 smooth_noise(random, size, {3, 20}), fractal_noise(random, size, 16, 4)}) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(field, mean, deviation);
    EXPECT_EQ(field.size(), size);
    EXPECT_NEAR(mean[0], 0, 0.1);
    EXPECT_NEAR(deviation[0], 1, 0.15);
  }
}

TEST(Skin, DarkensWithToneAndMoreOnTheBack) {
  Random random(3);
  const Skin pale = make_skin(random, 0);
  const Skin dark = make_skin(random, 1);
  EXPECT_NEAR(pale.pad[0], 0.807, 0.001);  // 232 in sRGB.
  EXPECT_LT(dark.pad[1], pale.pad[1] / 3);
  EXPECT_LT(dark.back[1], dark.pad[1] / 3);
}

}  // namespace
}  // namespace ridgeq::synth
