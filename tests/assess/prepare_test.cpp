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

class EachPreparation : public testing::TestWithParam<Preparation> {};
INSTANTIATE_TEST_SUITE_P(Prepare, EachPreparation,
                         testing::Values(Preparation::learned, Preparation::filtered, Preparation::mclfiq));

/// The two that leave white what shows no ridges.
class EachEnhancement : public EachPreparation {};
INSTANTIATE_TEST_SUITE_P(Prepare, EachEnhancement, testing::Values(Preparation::learned, Preparation::filtered));

TEST(Prepare, FilteringScalesAnyRidgePeriodToAScannersOwn) {
  for (const double period : {7.5, 10.0, 13.0}) {
    const cv::Mat1b photo = skin([&](int, int y) { return wave(y, period); });
    const FingertipPrint prepared = make_print(image_view(photo), upright_finger(), Preparation::filtered);
    EXPECT_TRUE(prepared.scaled_by_ridges);
    EXPECT_NEAR(ridge_period(ridge_waves(prepared.print, {})).value_or(0), 8.5, 0.4) << period;
    EXPECT_NEAR(prepared.photo_ppi, 500 * period / 8.3, 30);
  }
}

TEST(Prepare, ThePaperScalesToNinePixelsAndKeepsNoise) {
  const cv::Mat1b photo = skin([](int, int y) { return wave(y, 11); });
  const FingertipPrint prepared = make_print(image_view(photo), upright_finger(), Preparation::mclfiq);
  EXPECT_NEAR(ridge_period(ridge_waves(prepared.print, {})).value_or(0), 9, 0.2);

  cv::RNG random(1);
  const cv::Mat1b noisy = skin([&](int, int) { return random.gaussian(6); });
  EXPECT_GT(inked_share(make_print(image_view(noisy), upright_finger(), Preparation::mclfiq).print), 0.3);
}

TEST(Prepare, AFingersPrintHasOneScaleAtAnyDistance) {
  for (const int finger : {1, 2, 3}) {
    const auto ratio = [&](int distance) {
      const synth::PhotoSample photo = test::photo(finger, {{"distance", distance}});
      return make_print(photo.image.view(), photo.fingertip).photo_ppi / photo.ppi;
    };
    EXPECT_NEAR(ratio(30) / ratio(0), 1, 0.03);
  }
}

// The network moves a ridge by where the light falls, so DrawsTheTrueRidges checks it on lit skin.
TEST(Prepare, MakesBrightRidgesDarkOnWhite) {
  const cv::Mat1b photo = skin([](int, int y) { return wave(y, 10); });
  for (const Preparation preparation : {Preparation::filtered, Preparation::mclfiq}) {
    const FingertipPrint prepared = make_print(image_view(photo), upright_finger(), preparation);
    const int x = prepared.print.width() / 2;
    for (int y = 100; y < 300; ++y) {
      const double height = wave(prepared.to_photo(position(x, y)).y, 10);
      if (std::abs(height) < 6) continue;
      EXPECT_EQ(prepared.print(x, y) < 128, height > 0) << y;
    }
    EXPECT_EQ(prepared.print(0, prepared.print.height() - 1), 255);
  }
}

TEST_P(EachEnhancement, MirrorsUnlessTheFrameIsAMirrorImage) {
  const cv::Mat1b photo = skin([](int x, int y) { return x < 250 ? wave(y, 10) : 0; });
  ImageView view = image_view(photo);
  for (const bool mirrored : {false, true}) {
    view.mirrored = mirrored;
    const cv::Mat1b print = to_mat(make_print(view, upright_finger(), GetParam()).print);
    const cv::Mat1b left = print.colRange(0, print.cols / 2 - 20);
    const cv::Mat1b right = print.colRange(print.cols / 2 + 20, print.cols);
    EXPECT_GT(inked_share(grey_view(mirrored ? left : right)), 0.25);
    EXPECT_LT(inked_share(grey_view(mirrored ? right : left)), 0.01);
  }
}

TEST_P(EachEnhancement, InventsNoRidgesInNoiseOrBlur) {
  cv::RNG random(1);
  const cv::Mat1b noisy = skin([&](int, int) { return random.gaussian(6); });
  const FingertipPrint from_noise = make_print(image_view(noisy), upright_finger(), GetParam());
  EXPECT_LT(inked_share(from_noise.print), 0.02);
  EXPECT_FALSE(from_noise.scaled_by_ridges);

  const synth::PhotoSample blurred = test::photo(1, {{"blur", 100}});
  EXPECT_LT(inked_share(make_print(blurred.image.view(), blurred.fingertip, GetParam()).print), 0.05);
}

TEST_P(EachPreparation, RecoversASyntheticPhotosResolution) {
  for (const int finger : {1, 2, 3}) {
    const synth::PhotoSample photo = test::photo(finger);
    const FingertipPrint prepared = make_print(photo.image.view(), photo.fingertip, GetParam());
    EXPECT_NEAR(prepared.photo_ppi / photo.ppi, 1, 0.25);
    EXPECT_GT(inked_share(prepared.print), 0.25);
  }
}

/// The share of a print's black pixels that lie on the true ridges. Chance gives a half.
double share_on_ridges(const FingertipPrint& prepared, const synth::Photo& photo, const synth::Master& master) {
  double black = 0, on_ridges = 0;
  for (int y = 0; y < prepared.print.height(); y += 3) {
    for (int x = 0; x < prepared.print.width(); x += 3) {
      const cv::Point on_skin = photo.to_skin(as_point(prepared.to_photo(position(x, y))));
      if (prepared.print(x, y) > 110 || !on_skin.inside({{}, master.wave.size()})) continue;
      ++black;
      on_ridges += master.wave(on_skin) > 128 ? 1 : 0;
    }
  }
  return on_ridges / black;
}

TEST(Prepare, DrawsTheTrueRidgesAcrossWrinklesAndGlare) {
  synth::Options population;
  population.seed = 404;
  population.quality = {90, 100};
  population.framing = synth::Framing::fingertip;
  population.causes = {{"creases", 90}, {"glare", 35}};
  for (int number = 1; number <= 4; ++number) {
    const synth::Finger finger = make_finger(population, number);
    const synth::PhotoSample photo = photograph(population, finger, 1);
    const auto share = [&](Preparation preparation) {
      return share_on_ridges(make_print(photo.image.view(), photo.fingertip, preparation), photo, finger.master);
    };
    EXPECT_GT(share(Preparation::learned), std::max(0.85, share(Preparation::filtered))) << number;
  }
}

}  // namespace
}  // namespace ridgeq::prepare
