// The core's own image operations against OpenCV's, on every Highway target.

#include "core/image/filters.hpp"

#include <gtest/gtest.h>
#include <libdeflate.h>

#include <opencv2/imgproc.hpp>

#include "core/base/checksum.hpp"
#include "core/image/cells.hpp"
#include "core/image/equalise.hpp"
#include "core/image/regions.hpp"
#include "core/image/spectrum.hpp"
#include "core/image/warp.hpp"
#include "support/planes.hpp"
#include "support/targets.hpp"

namespace ridgeq {
namespace {

using test::plane_of;

cv::Mat1b speckle(cv::Size size) {
  cv::Mat1b picture(size);
  cv::RNG(size.area()).fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

/// `ours` gives the same bits on every target, and lies within `tolerance` of `theirs`.
template <typename Ours>
void expect_like(const cv::Mat& theirs, double tolerance, const Ours& ours) {
  const auto first = ours();
  EXPECT_LE(cv::norm(as_mat(first), theirs, cv::NORM_INF), tolerance) << theirs.size();
  test::on_every_target([&] { EXPECT_EQ(cv::norm(as_mat(ours()), as_mat(first)), 0); });
}

TEST(Filters, AgreeWithOpenCvAtAnySize) {
  for (const cv::Size size : {cv::Size(1, 1), {2, 9}, {65, 3}, {130, 71}}) {
    const cv::Mat1b picture = speckle(size);
    const GreyPlane bytes = plane_of(picture);
    const FloatPlane floats = plane_of(cv::Mat1f(picture));
    cv::Mat expected;
    cv::GaussianBlur(cv::Mat1f(picture), expected, {11, 11}, 2, 2, cv::BORDER_REPLICATE);
    expect_like(expected, 1e-3, [&] { return gaussian_blur(floats, 2); });
    cv::blur(picture, expected, {5, 5}, {-1, -1}, cv::BORDER_REPLICATE);
    expect_like(expected, 1, [&] { return box_blur(bytes, 2); });
    cv::dilate(picture, expected, cv::Mat1b::ones(7, 7));
    expect_like(expected, 0, [&] { return dilated(bytes, 3); });
    cv::erode(cv::Mat1f(picture), expected, cv::Mat1b::ones(5, 5));
    expect_like(expected, 0, [&] { return eroded(floats, 2); });
    cv::medianBlur(picture, expected, 3);
    expect_like(expected, 0, [&] { return median_3x3(bytes); });
  }
}

TEST(Resizing, AgreesWithOpenCv) {
  const cv::Mat1b picture = speckle({132, 72});
  for (const cv::Size size : {cv::Size(66, 36), {88, 48}, {31, 17}, {1, 1}, {120, 70}, {300, 151}}) {
    cv::Mat expected;
    cv::resize(picture, expected, size, 0, 0, size.width < 100 ? cv::INTER_AREA : cv::INTER_CUBIC);
    expect_like(expected, 1, [&] { return resized(grey_view(picture), size_of(size)); });
  }
  cv::Mat1f cells, pixels;
  cv::resize(cv::Mat1f(picture), cells, picture.size() / 4, 0, 0, cv::INTER_AREA);
  expect_like(cells, 1e-3, [&] { return cell_means(plane_of(cv::Mat1f(picture))); });
  cv::resize(cells, pixels, picture.size());
  expect_like(pixels, 1e-3, [&] {
    FloatPlane enlarged(132, 72);
    with_cells(enlarged, plane_of(cells), [](float& pixel, float value) { pixel = value; });
    return enlarged;
  });
}

TEST(Warps, AgreeWithOpenCv) {
  const cv::Mat1b picture = speckle({90, 70});
  // OpenCV rounds places to 1/32 of a pixel, on which these fall.
  const Affine turn{{20.25F, 4.5F}, {0.875F, 0.375F}, {-0.375F, 0.875F}};
  const cv::Matx23d matrix(0.875, -0.375, 20.25, 0.375, 0.875, 4.5);
  cv::Mat expected;
  cv::warpAffine(picture, expected, matrix, {101, 90}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  expect_like(expected, 1, [&] { return std::move(warp_linear(grey_view(picture), 1, turn, {101, 90})[0]); });
  cv::warpAffine(picture, expected, matrix, {45, 40}, cv::INTER_CUBIC | cv::WARP_INVERSE_MAP);
  expect_like(expected, 1, [&] { return warp_cubic(plane_of(picture), turn, {45, 40}); });
  EXPECT_LT(length((turn.inverse() * turn)({7, 9}) - Vector{7, 9}), 1e-4);
}

TEST(Equalising, AgreesWithOpenCv) {
  const cv::Mat1b picture = speckle({192, 144}) / 3 + 50;
  cv::Mat expected;
  cv::createCLAHE(2.5, {4, 3})->apply(picture, expected);
  // OpenCV hands out the clipped counts in whole numbers, from the darkest level on.
  expect_like(expected, 8, [&] {
    GreyPlane equalised = plane_of(picture);
    equalise(equalised, 48, 2.5F);
    return equalised;
  });
}

TEST(PowerSpectrum, AgreesWithOpenCv) {
  const cv::Mat1b window = speckle({48, 48});
  cv::Mat1f taper(48, 1);
  for (int i = 0; i < 48; ++i) taper(i) = 0.5F - 0.5F * std::cos(2 * kPi * (i + 0.5F) / 48);
  cv::Mat2f expected;
  cv::dft(cv::Mat1f(cv::Mat1f(window) - cv::mean(window)[0]).mul(taper * taper.t()), expected, cv::DFT_COMPLEX_OUTPUT);
  PowerSpectrum spectrum(48, 11);
  spectrum.measure(grey_view(window));
  for (int v = -11; v <= 11; ++v) {
    for (int u = -11; u <= 11; ++u)
      EXPECT_NEAR(std::sqrt(spectrum(u, v)), cv::norm(expected((v + 48) % 48, (u + 48) % 48)), 0.1);
  }
}

TEST(Regions, AgreeWithOpenCv) {
  const cv::Mat1b blobs = speckle({60, 50}) > 110;
  cv::Mat1i labels;
  EXPECT_EQ(connected_components(plane_of(blobs)).count, cv::connectedComponents(blobs, labels, 4));
  const cv::Mat1b pierced = speckle({60, 50}) > 1;
  cv::Mat expected;
  cv::distanceTransform(pierced, expected, cv::DIST_L2, cv::DIST_MASK_5);
  expect_like(expected, 1e-2, [&] { return distance_transform(plane_of(pierced)); });
}

TEST(Polygons, HaveTheirAreaInsideAndHull) {
  const std::vector<Vector> notched{{0.5F, 0.5F}, {10.5F, 0.5F}, {10.5F, 8.5F},
                                    {5.5F, 8.5F}, {5.5F, 4.5F},  {0.5F, 4.5F}};
  EXPECT_EQ(polygon_area(notched), 60);
  EXPECT_EQ(cv::countNonZero(as_mat(polygon_mask(notched, {20, 20}))), 60);
  EXPECT_TRUE(polygon_contains(notched, {7, 7}));
  EXPECT_FALSE(polygon_contains(notched, {3, 7}));
  EXPECT_EQ(polygon_area(convex_hull(notched)), 70);
}

TEST(PortableMath, AgreesWithTheCLibrary) {
  for (int step = -400; step <= 400; ++step) {
    const double x = step / 13.0;
    EXPECT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-12);
    EXPECT_NEAR(portable::log(std::exp(x)), x, 1e-12);
    EXPECT_NEAR(portable::sin(x), std::sin(x), 1e-12);
    EXPECT_NEAR(portable::cos(x), std::cos(x), 1e-12);
    EXPECT_NEAR(portable::asinh(x), std::asinh(x), 1e-12);
    EXPECT_NEAR(portable::asin(step / 400.0), std::asin(step / 400.0), 1e-12);
    EXPECT_NEAR(portable::atan2(std::sin(x), std::cos(x)), std::remainder(x, 2 * CV_PI), 1e-12);
  }
}

TEST(Checksum, IsThatOfZlib) {
  const cv::Mat1b bytes = speckle({100, 1});
  for (std::size_t size = 0; size <= 100; ++size)
    EXPECT_EQ(checksum({bytes.data, size}), libdeflate_crc32(0, bytes.data, size));
}

}  // namespace
}  // namespace ridgeq
