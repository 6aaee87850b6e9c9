#include <gmock/gmock.h>

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "catalogue/selection.hpp"
#include "core/model/linear.hpp"
#include "core/model/support_vectors.hpp"
#include "methods/brisque/brisque.hpp"
#include "methods/generalised_gaussian.hpp"
#include "methods/sharpness/sharpness.hpp"
#include "opencv/convert.hpp"
#include "support/targets.hpp"

namespace ridgeq::measures {
namespace {

cv::Mat1b grating(cv::Size size, double period, double amplitude) {
  cv::Mat1b row(1, size.width);
  for (int x = 0; x < size.width; ++x)
    row(x) = cvRound(128 + amplitude * std::sin(2 * std::numbers::pi * (x + 0.2) / period));
  return cv::repeat(row, size.height, 1);
}

double edge_share(const cv::Mat1b& picture) { return sharpness::edge_share(grey_view(picture)); }

TEST(Sharpness, ARidgeHasTwoEdgesAtAnySize) {
  EXPECT_NEAR(edge_share(grating({352, 450}, 10, 40)), 0.2, 0.005);
  EXPECT_NEAR(edge_share(grating({1056, 1350}, 30, 40)), 0.2, 0.005);
  EXPECT_NEAR(edge_share(grating({352, 450}, 16, 40)), 0.125, 0.005);
  EXPECT_EQ(edge_share(grating({352, 450}, 10, 2)), 0);
  for (const cv::Size size : {cv::Size(1, 1), {1, 900}, {5000, 1}}) EXPECT_EQ(edge_share(cv::Mat1b(size, 9)), 0);
}

TEST(Sharpness, OnlyTheRingBetweenTheEllipsesCounts) {
  cv::Mat1b picture = grating({352, 450}, 10, 40), ring(picture.size(), 0);
  cv::ellipse(ring, {176, 225}, {146, 186}, 0, 0, 360, 255, cv::FILLED);
  cv::ellipse(ring, {176, 225}, {30, 40}, 0, 0, 360, 0, cv::FILLED);
  picture.setTo(128, ring);
  EXPECT_EQ(edge_share(picture), 0);
}

TEST(Brisque, FindsTheShapesOfKnownDistributions) {
  EXPECT_NEAR(shape_of(0.5), 1, 1e-6);
  EXPECT_NEAR(shape_of(2 / std::numbers::pi), 2, 1e-6);
}

/// The paper's equations, in doubles and with the exact Gaussian.
std::vector<double> by_the_paper(const cv::Mat1b& picture) {
  const auto smooth = [](const cv::Mat& values) {
    cv::Mat1d smoothed;
    cv::GaussianBlur(values, smoothed, {7, 7}, 7.0 / 6, 0, cv::BORDER_REPLICATE);
    return smoothed;
  };
  const auto mean = [](const cv::Mat& values, const cv::Mat& mask = {}) { return cv::mean(values, mask)[0]; };
  const cv::Mat1d grey = picture, local = smooth(grey);
  cv::Mat1d deviation;
  cv::sqrt(cv::abs(smooth(grey.mul(grey)) - local.mul(local)), deviation);
  const cv::Mat1d x = (grey - local) / (deviation + 1);
  std::vector features = {shape_of(std::pow(mean(cv::abs(x)), 2) / mean(x.mul(x))), mean(x.mul(x))};
  const cv::Rect all({}, x.size());
  for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
    const cv::Mat1d product = x(all & (all - step)).mul(x(all & (all + step))), squares = product.mul(product);
    const double left = mean(squares, product < 0), right = mean(squares, product > 0), g = std::sqrt(left / right);
    const double r = std::pow(mean(cv::abs(product)), 2) / mean(squares);
    const double v = shape_of(r * (g * g * g + 1) * (g + 1) / std::pow(g * g + 1, 2));
    const double beta = std::sqrt(std::tgamma(1 / v) / std::tgamma(3 / v));
    const double eta = (std::sqrt(right) - std::sqrt(left)) * beta * std::tgamma(2 / v) / std::tgamma(1 / v);
    features.insert(features.end(), {v, eta, left, right});
  }
  return features;
}

TEST(Brisque, FollowsThePaperOnEveryTarget) {
  for (const cv::Size size : {cv::Size(128, 96), {101, 83}}) {
    cv::Mat1b picture(size);
    cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 60);
    cv::warpAffine(picture + grating(size, 9, 30), picture, cv::Matx23d(1, 0.5, -30, 0, 1, 0), size, cv::INTER_LINEAR,
                   cv::BORDER_WRAP);
    const auto features = brisque::features_of(grey_view(picture));
    const std::vector<double> expected = by_the_paper(picture);
    for (std::size_t index = 0; index < features.size(); ++index) {
      EXPECT_NEAR(features[index], expected[index], 0.003 * std::abs(expected[index]) + 5e-4) << index;
    }
    test::on_every_target([&] { EXPECT_EQ(brisque::features_of(grey_view(picture)), features); });
  }
}

TEST(Baselines, SeeAPhotosPlainCropAndAScannersPrint) {
  const cv::Mat1b ridges = grating({352, 450}, 10, 40), flat(ridges.size(), 255);
  const Selection sharpness(names_of("sharpness", "1")), brisque(names_of("brisque", "1"));
  Sample print(grey_view(ridges)), photo(grey_view(ridges), {grey_view(flat)});
  EXPECT_GT(sharpness.measure(print).values.at(0), 0.19);
  EXPECT_EQ(sharpness.measure(photo).values.at(0), 0);
  EXPECT_THAT(brisque.measure(print).values, testing::AllOf(testing::SizeIs(36), testing::Each(testing::Ge(-10))));
  EXPECT_EQ(brisque.measure(photo).refusal, Refusal::blank);
}

Model model_of(const char* kind, std::vector<std::uint8_t> parameters) {
  return Model::from_memory(
      model::write_model_file({"m", "", {{"f", "1", "a"}, {"f", "1", "b"}}, kind, std::move(parameters)}));
}

TEST(Baselines, PredictorsFollowTheirFormulas) {
  const std::array values = {3.0, 900.0};
  EXPECT_DOUBLE_EQ(model_of(model::kLinearKind, model::pack_linear(1, {2, 0.5})).predict(values), 457);
  EXPECT_THROW(model_of(model::kLinearKind, model::pack_linear(1, {2})), Error);

  model::SupportVectors regressor = {{1, 0}, {2, 1}, 0.125, 50, {10, -4}, {4, 127, 2, 125}};
  EXPECT_DOUBLE_EQ(model_of(model::kSupportVectorKind, pack_support_vectors(regressor)).predict(values),
                   60 - 4 * std::exp(-1));
  regressor.vectors.pop_back();
  EXPECT_THROW(model_of(model::kSupportVectorKind, pack_support_vectors(regressor)), Error);
}

}  // namespace
}  // namespace ridgeq::measures
