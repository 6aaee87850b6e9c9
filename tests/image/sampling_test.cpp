#include "core/image/sampling.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/image/ridge_period.hpp"
#include "core/image/smooth_along.hpp"
#include "opencv/convert.hpp"
#include "support/planes.hpp"
#include "support/targets.hpp"

namespace ridgeq {
namespace {

using test::plane_of;

cv::Mat1f grating(cv::Size size, float period, float normal, float amplitude) {
  cv::Mat1f waves(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      waves(y, x) = amplitude * std::cos(2 * kPi * (x * std::cos(normal) + y * std::sin(normal)) / period);
    }
  }
  return waves;
}

cv::Mat1f noise(cv::Size size, float deviation) {
  cv::Mat1f values(size);
  cv::RNG(1).fill(values, cv::RNG::NORMAL, 0, deviation);
  return values;
}

cv::Mat1b around_grey(const cv::Mat1f& values) { return cv::Mat1b(cv::Mat(values + 128)); }

TEST(Sampling, TurnsEveryExifOrientationUpright) {
  const std::uint8_t stored[] = {1, 2, 3, 4, 5, 6};
  const std::vector<std::vector<std::uint8_t>> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                       {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                                       {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (int exif = 1; exif <= 8; ++exif) {
    ImageView image(stored, 3, 2, PixelFormat::grey);
    image.orientation = static_cast<Orientation>(exif);
    const cv::Mat1b turned = upright_mat(image);
    EXPECT_EQ(turned.cols, exif < 5 ? 3 : 2);
    EXPECT_EQ(std::vector(turned.begin(), turned.end()), upright[exif - 1]) << exif;
    EXPECT_EQ(cv::norm(as_mat(sample_grey(image, {}, size_of(turned.size()))), turned), 0) << exif;
  }
}

TEST(Sampling, ReadsOneColourFromEveryFormat) {
  // RGB 200, 120, 80 is Y 139, U 95, V 171.
  const std::vector<std::pair<PixelFormat, std::vector<std::uint8_t>>> frames{
      {PixelFormat::rgb, {200, 120, 80}},       {PixelFormat::bgr, {80, 120, 200}},
      {PixelFormat::rgba, {200, 120, 80, 255}}, {PixelFormat::bgra, {80, 120, 200, 255}},
      {PixelFormat::nv21, {139, 171, 95}},      {PixelFormat::nv12, {139, 95, 171}},
      {PixelFormat::i420, {139, 95, 171}}};
  for (const auto& [format, bytes] : frames) {
    const ImageView image(bytes.data(), 1, 1, format);
    EXPECT_LE(cv::norm(cv::Vec3i(to_mat(thumbnail(image, {2, 2}))(1, 1)) - cv::Vec3i(200, 120, 80), cv::NORM_INF), 1);
    EXPECT_EQ(upright_mat(image)(0, 0), 139);
  }
}

TEST(Sampling, ShrinksWithoutAliasingOrShift) {
  cv::Mat1f picture = grating({400, 400}, 2.2F, 0, 60);
  for (int x = 0; x < picture.cols; ++x) picture.col(x) += (x - 200) / 4.0;
  const cv::Mat1b grey = around_grey(picture);
  const cv::Mat1b small = to_mat(sample_grey(image_view(grey), {{100, 100}, {5, 0}, {0, 5}}, {40, 40}));
  for (int x = 0; x < small.cols; ++x) EXPECT_NEAR(small(20, x), 128 + (5 * x - 100) / 4.0, 10) << x;
}

TEST(RidgePeriod, IsFoundInNoiseAtAnyAngle) {
  for (const float period : {5.0F, 7.3F, 9.0F, 16.0F}) {
    const cv::Mat1b picture = around_grey(grating({200, 200}, period, period, 6) + noise({200, 200}, 8));
    const std::vector<RidgeWave> waves = ridge_waves(grey_view(picture), {});
    EXPECT_NEAR(ridge_period(waves).value_or(0), period, 0.02 * period);
    EXPECT_NEAR(waves.front().amplitude, 6, 1);
  }
}

TEST(RidgePeriod, IsAbsentFromNoiseBlanksAndSlivers) {
  for (const cv::Mat1b& picture :
       {around_grey(noise({300, 300}, 20)), cv::Mat1b(300, 300, 90), around_grey(grating({300, 20}, 9, 0, 50))})
    EXPECT_FALSE(ridge_period(ridge_waves(grey_view(picture), {})));
}

TEST(StructureTensor, GivesTheAngleAcrossTheRidges) {
  for (const float normal : {0.3F, 1.0F, kPi / 2, 2.5F}) {
    const StructureTensor tensor = StructureTensor::of(plane_of(grating({64, 64}, 9, normal, 1))).smoothed(7);
    EXPECT_NEAR(std::remainder(angle_of(tensor.doubled(8, 8)) / 2 - normal, kPi), 0, 0.03);
    EXPECT_NEAR(length(tensor.doubled(8, 8)) / tensor.energy(8, 8), 1, 0.01);
  }
}

TEST(StructureTensor, SmoothingKeepsRidgesAndDropsNoiseAlikeOnEveryTarget) {
  const cv::Rect inner(12, 12, 40, 40);
  for (const float normal : {0.0F, 0.6F, 1.3F, 2.2F}) {
    const cv::Mat1f ridges = grating({64, 64}, 9, normal, 1);
    const cv::Mat1f noisy = ridges + noise({64, 64}, 0.5F);
    cv::Mat1f first;
    test::on_every_target([&] {
      const cv::Mat1f smooth = as_mat(smooth_along_ridges(plane_of(noisy), {16, 16, std::cos(2 * normal)},
                                                          {16, 16, std::sin(2 * normal)}, 4))
                                   .clone();
      EXPECT_LT(cv::norm(smooth(inner), ridges(inner)), 0.45 * cv::norm(noisy(inner), ridges(inner)));
      if (first.empty()) first = smooth;
      EXPECT_EQ(cv::norm(smooth, first), 0);
    });
  }
}

}  // namespace
}  // namespace ridgeq
