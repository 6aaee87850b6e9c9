#include "core/contactless/prepare/prepare.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/image/sampling.hpp"
#include "opencv/convert.hpp"
#include "photos.hpp"

namespace ridgeq::prepare {
namespace {

// A finger 400 pixels wide that points up in a frame of 500 by 640.
locate::Fingertip upright_finger() {
  return {{250, 20}, {0, -1}, 600, 400, {{50, 20}, {450, 20}, {450, 620}, {50, 620}}};
}

cv::Mat1b skin(const std::function<double(int, int)>& relief) {
  cv::Mat1b grey(640, 500);
  for (int y = 0; y < grey.rows; ++y) {
    for (int x = 0; x < grey.cols; ++x) grey(y, x) = cv::saturate_cast<std::uint8_t>(90 + x / 8.0 + relief(x, y));
  }
  return grey;
}

double wave(double position, double period) { return 8 * std::cos(2 * std::numbers::pi * position / period); }

double inked_share(GreyView print) {
  return cv::countNonZero(as_mat(print) < 128) / static_cast<double>(print.size().area());
}

TEST(Prepare, ScalesAnyRidgePeriodToAScannersOwn) {
  for (const double period : {7.5, 10.0, 13.0}) {
    const cv::Mat1b photo = skin([&](int, int y) { return wave(y, period); });
    const FingertipPrint prepared = make_print(image_view(photo), upright_finger());
    EXPECT_TRUE(prepared.scaled_by_ridges);
    EXPECT_NEAR(ridge_period(ridge_waves(prepared.print, {})).value_or(0), 8.5, 0.4) << period;
    EXPECT_NEAR(prepared.photo_ppi, 500 * period / 8.3, 30);
  }
}

TEST(Prepare, MakesBrightRidgesDarkOnWhite) {
  const cv::Mat1b photo = skin([](int, int y) { return wave(y, 10); });
  const FingertipPrint prepared = make_print(image_view(photo), upright_finger());
  const int x = prepared.print.width() / 2;
  for (int y = 100; y < 300; ++y) {
    const double height = wave(prepared.to_photo(position(x, y)).y, 10);
    if (std::abs(height) < 6) continue;
    EXPECT_EQ(prepared.print(x, y) < 128, height > 0) << y;
  }
  EXPECT_EQ(prepared.print(0, prepared.print.height() - 1), 255);
}

TEST(Prepare, MirrorsUnlessTheFrameIsAMirrorImage) {
  const cv::Mat1b photo = skin([](int x, int y) { return x < 250 ? wave(y, 10) : 0; });
  ImageView view = image_view(photo);
  for (const bool mirrored : {false, true}) {
    view.mirrored = mirrored;
    const cv::Mat1b print = to_mat(make_print(view, upright_finger()).print);
    const cv::Mat1b left = print.colRange(0, print.cols / 2 - 20);
    const cv::Mat1b right = print.colRange(print.cols / 2 + 20, print.cols);
    EXPECT_GT(inked_share(grey_view(mirrored ? left : right)), 0.25);
    EXPECT_LT(inked_share(grey_view(mirrored ? right : left)), 0.01);
  }
}

TEST(Prepare, InventsNoRidgesInNoiseOrBlur) {
  cv::RNG random(1);
  const cv::Mat1b noisy = skin([&](int, int) { return random.gaussian(6); });
  const FingertipPrint from_noise = make_print(image_view(noisy), upright_finger());
  EXPECT_LT(inked_share(from_noise.print), 0.02);
  EXPECT_FALSE(from_noise.scaled_by_ridges);

  const synth::PhotoSample blurred = test::photo(1, {{"blur", 100}});
  EXPECT_LT(inked_share(make_print(blurred.image.view(), blurred.fingertip).print), 0.05);
}

TEST(Prepare, RecoversASyntheticPhotosResolution) {
  for (const int finger : {1, 2, 3}) {
    const synth::PhotoSample photo = test::photo(finger);
    const FingertipPrint prepared = make_print(photo.image.view(), photo.fingertip);
    EXPECT_NEAR(prepared.photo_ppi / photo.ppi, 1, 0.25);
    EXPECT_GT(inked_share(prepared.print), 0.25);
  }
}

}  // namespace
}  // namespace ridgeq::prepare
