#include "methods/brisque/brisque.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "methods/brisque/moments.hpp"
#include "methods/generalised_gaussian.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::measures::brisque {
namespace {

constexpr int kSmallestSide = 16;

#define RIDGEQ_PRODUCT(prefix) prefix "_Shape", prefix "_Mean", prefix "_LeftVariance", prefix "_RightVariance"
#define RIDGEQ_SCALE(prefix)                                                                     \
  prefix "_Shape", prefix "_Variance", RIDGEQ_PRODUCT(prefix "_H"), RIDGEQ_PRODUCT(prefix "_V"), \
      RIDGEQ_PRODUCT(prefix "_D1"), RIDGEQ_PRODUCT(prefix "_D2")
constexpr std::array<std::string_view, 2 * kPerScale> kNames = {RIDGEQ_SCALE("BRISQUE_Full"),
                                                                RIDGEQ_SCALE("BRISQUE_Half")};

double over(double sum, double count) { return count > 0 ? sum / count : 0; }

double moment_ratio_of(const Moments& moments, double count) {
  return over(moments.magnitudes * moments.magnitudes, count * (moments.left_squares + moments.right_squares));
}

/// The shape, mean and two variances of an asymmetric generalised Gaussian, by matching moments.
std::array<double, 4> asymmetric_fit(const Moments& moments, double count) {
  const double left_variance = over(moments.left_squares, moments.left_count);
  const double right_variance = over(moments.right_squares, moments.right_count);
  const double left = std::sqrt(left_variance), right = std::sqrt(right_variance);
  const double skew_correction = over((left * left_variance + right * right_variance) * (left + right),
                                      (left_variance + right_variance) * (left_variance + right_variance));
  const double shape = shape_of(moment_ratio_of(moments, count) * skew_correction);
  return {shape, (right - left) * std::sqrt(moment_ratio(shape)), left_variance, right_variance};
}

Refusal measure(GreyView picture, std::span<double> values) {
  if (std::min(picture.width, picture.height) < kSmallestSide) return Refusal::little_foreground;
  std::ranges::copy(features_of(picture), values.begin());
  if (values[1] == 0) return Refusal::blank;

  keep_opencv_on_this_thread();
  const cv::Size size(picture.width / 2, picture.height / 2);
  cv::Mat1b half;
  cv::resize(as_mat(picture)(cv::Rect({}, size * 2)), half, size, 0, 0, cv::INTER_AREA);
  std::ranges::copy(features_of(grey_view(half)), values.begin() + kPerScale);
  return Refusal::none;
}

Refusal of_the_crop(Sample& sample, const Wanted& /*wanted*/, std::span<double> values) {
  return measure(sample.plain(), values);
}

/// The MCLFIQ paper segments the finger, so that the backdrop has no say.
Refusal of_the_finger(Sample& sample, const Wanted& /*wanted*/, std::span<double> values) {
  const GreyView mask = sample.photo().mask;
  if (mask.data == nullptr) return measure(sample.plain(), values);
  return measure(map_pixels(std::bit_and<std::uint8_t>(), sample.plain(), mask), values);
}

}  // namespace

const Family kFamily = {"brisque", "2", kNames, of_the_finger};
const Family kFirstEdition = {"brisque", "1", kNames, of_the_crop};

std::array<double, kPerScale> features_of(GreyView picture) {
  const std::array<Moments, 5> moments = moments_of(picture);
  const double width = picture.width, height = picture.height;
  const std::array counts = {width * height, (width - 1) * height, width * (height - 1), (width - 1) * (height - 1),
                             (width - 1) * (height - 1)};
  std::array<double, kPerScale> features = {shape_of(moment_ratio_of(moments[0], counts[0])),
                                            (moments[0].left_squares + moments[0].right_squares) / counts[0]};
  auto* next = features.begin() + 2;
  for (std::size_t product = 1; product < moments.size(); ++product) {
    next = std::ranges::copy(asymmetric_fit(moments[product], counts[product]), next).out;
  }
  return features;
}

}  // namespace ridgeq::measures::brisque
