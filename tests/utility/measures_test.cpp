#include <gmock/gmock.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "core/quality/core_point.hpp"
#include "lab/train/examples.hpp"
#include "lab/train/utility/shots.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

std::map<std::string, float> measures_of(const cv::Mat1b& print) {
  const std::vector<MeasureName> names = measures::names_of("utility", "2");
  const std::vector<float> values = measure(measures::Selection(names), grey_view(print));
  std::map<std::string, float> named;
  for (std::size_t i = 0; i < values.size(); ++i) named[names[i].name] = values[i];
  return named;
}

int score_of(const MeasurableShot& shot) {
  const Model model = Model::built_in();
  const std::vector<float> values = measure(measures::Selection(model.measures()), grey_view(shot.print));
  return values.empty() ? 0 : model.score(std::vector<double>(values.begin(), values.end()));
}

template <typename Turns>
cv::Mat1b ridges_with(const Turns& turns) {
  cv::Mat1b picture(360, 300);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) picture(y, x) = cvRound(128 + 80 * std::cos(2 * CV_PI * turns(x, y)));
  }
  return picture;
}

/// Of fingers that no model was trained on.
synth::Options unseen(int quality = 100) {
  synth::Options population;
  population.seed = 404;
  population.quality = {quality, quality};
  return population;
}

TEST(UtilityMeasures, OfAGrating) {
  auto values = measures_of(ridges_with([](int x, int y) { return (x + y) / std::sqrt(2.0) / 9; }));
  EXPECT_NEAR(values["Ridges_Frequency"], 2 * CV_PI / 9, 0.02);
  EXPECT_NEAR(values["Ridges_Area"], 300 * 360 * 0.0508 * 0.0508, 10);
  EXPECT_NEAR(values["Ridges_Slant"], 1, 0.03);
  EXPECT_NEAR(values["Ridges_Grey"], 0.5, 0.02);
  EXPECT_NEAR(values["Ridges_Thickness"], 0, 0.05);
  EXPECT_LT(values["Stretch_Spread"], 0.03);
  EXPECT_EQ(values["Minutiae_Real"], 0);
}

TEST(UtilityMeasures, TellDarknessBlurAndNoiseApart) {
  const cv::Mat1b grating = ridges_with([](int x, int) { return x / 8.0; });
  auto clean = measures_of(grating);
  // The binomial blur leaves cos^4(pi / 8) of the amplitude, and a second difference over n pixels 2 - 2 cos(n pi / 4).
  const double kept = std::pow(std::cos(CV_PI / 8), 4);
  EXPECT_NEAR(clean["Picture_Signal"], 80 / std::sqrt(2.0) * kept * 2, 1);
  EXPECT_NEAR(clean["Picture_Crispness"], (2 - std::sqrt(2.0)) / (kept * 2), 0.01);
  EXPECT_NEAR(clean["Picture_Order"], 1, 0.01);

  auto dark = measures_of(grating / 2);
  EXPECT_NEAR(dark["Picture_Signal"], clean["Picture_Signal"] / 2, 0.5);
  EXPECT_NEAR(dark["Picture_Crispness"], clean["Picture_Crispness"], 0.01);

  synth::Random random(1);
  cv::Mat1b noisy;
  cv::add(grating / 2, 15 * synth::white_noise(random, grating.size()), noisy, cv::noArray(), CV_8U);
  auto grainy = measures_of(noisy);
  EXPECT_NEAR(grainy["Picture_Signal"], dark["Picture_Signal"], 1);
  EXPECT_NEAR(grainy["Picture_Crispness"], dark["Picture_Crispness"], 0.02);
  EXPECT_LT(grainy["Picture_Order"], 0.95);

  cv::Mat1b sharp = grating > 128;
  cv::Mat1b soft;
  cv::GaussianBlur(sharp, soft, {}, 1);
  EXPECT_LT(measures_of(soft)["Picture_Crispness"], 0.8 * measures_of(sharp)["Picture_Crispness"]);
}

TEST(UtilityMeasures, OnlyTheFirstEditionRanksPhotosWhosePrintIsBlank) {
  const cv::Mat1b blank(300, 300, 255);
  const cv::Mat1b faint = ridges_with([](int x, int) { return x / 8.0; }) / 80 + 100;
  const auto measured = [&](const std::string& edition) {
    const std::vector<MeasureName> names(
        {{"utility", edition, "Picture_Order"}, {"utility", edition, "Minutiae_Real"}});
    return measure(measures::Selection(names), grey_view(blank), {grey_view(faint)});
  };
  EXPECT_THAT(measured("1"), testing::ElementsAre(testing::Gt(0.8), 0));
  EXPECT_THAT(measured("2"), testing::IsEmpty());
}

TEST(UtilityMeasures, StretchIsTheSlopeOfTheFrequency) {
  // The frequency grows by a tenth of its mean every 120 pixels.
  auto values = measures_of(ridges_with([](int, int y) { return (y + (y - 180) * (y - 180) / 2400.0) / 9; }));
  EXPECT_NEAR(values["Stretch_Along"], 0.1, 0.02);
  EXPECT_LT(values["Stretch_Across"], 0.01);
}

TEST(UtilityMeasures, FindTheCentreOfAWhorl) {
  const cv::Mat1b rings = ridges_with([](int x, int y) { return std::hypot(x - 110, y - 220) / 9; });
  const RidgeMap map = ridge::analyse(grey_view(rings));
  const quality::CorePoint core = quality::core_point_of(map);
  EXPECT_NEAR(map.to_print()(core.centre).x, 110, 6);
  EXPECT_NEAR(map.to_print()(core.centre).y, 220, 10);
  EXPECT_LT(measures_of(rings.colRange(100, 300))["Centre_Flank"], 0.5 * core.flank);
}

TEST(UtilityMeasures, CountTheTrueMinutiaeOfClearPrints) {
  for (int number = 1; number <= 3; ++number) {
    const synth::Print print = scan(unseen(), make_finger(unseen(), number), 1);
    const auto truth = static_cast<double>(std::ranges::count_if(print.landmarks, &synth::Landmark::is_minutia));
    EXPECT_NEAR(measures_of(print.image)["Minutiae_Real"], 0.85 * truth, 0.2 * truth);
  }
}

TEST(UtilityMeasures, RefuseWhatIsEmptyAndTakeAnySize) {
  synth::Random random(1);
  EXPECT_TRUE(measures_of(cv::Mat1b(300, 300, 255)).empty());
  EXPECT_TRUE(measures_of(cv::Mat1b(120 + 1.5 * synth::white_noise(random, {300, 300}))).empty());
  for (const cv::Size size : {cv::Size(1, 1), {2, 700}, {700, 3}, {13, 13}, {50, 61}, {900, 1100}}) {
    for (const auto& [name, value] : measures_of(cv::Mat1b(128 + 40 * synth::white_noise(random, size))))
      EXPECT_TRUE(std::isfinite(value)) << name << size;
  }
}

TEST(DefaultModel, RanksPrintsByQuality) {
  std::map<int, int> prints;
  for (int number = 1; number <= 6; ++number) {
    const synth::Finger finger = make_finger(unseen(), number);
    for (const int quality : {5, 95}) prints[quality] += score_of({scan(unseen(quality), finger, 1).image, {}});
  }
  EXPECT_GT(prints[95], 6 * 70);
  EXPECT_LT(prints[5], 6 * 45);
}

TEST(DefaultModel, HoldsSteady) {
  constexpr int kFingers = 16;
  for (const Input input : {Input::print, Input::photo}) {
    std::map<Change, double> rises;
    std::map<Change, double> moves;
    for (int number = 1; number <= kFingers; ++number) {
      const Session session = SiteSubject(unseen(), make_finger(unseen(), number)).capture(input, 1);
      const int score = score_of(session.shot());
      for (const Change change :
           {Change::cropped, Change::compressed, Change::blurred, Change::noisy, Change::darkened}) {
        const double rise = score_of(session.shot(change)) - score;
        rises[change] += rise / kFingers;
        moves[change] += std::abs(rise) / kFingers;
      }
    }
    for (const Change change : {Change::cropped, Change::compressed}) EXPECT_LE(moves[change], 2);
    for (const Change change : {Change::blurred, Change::noisy, Change::darkened}) EXPECT_LT(rises[change], 0.5);
  }
}

TEST(DefaultModel, ScoresSkinTonesAlike) {
  constexpr int kFingers = 16;
  double darker_by = 0;
  for (int number = 1; number <= kFingers; ++number) {
    for (const int tone : {0, 100}) {
      synth::Options population = unseen(60);
      population.skin_tone = {tone, tone};
      population.framing = synth::Framing::fingertip;
      const Session session{synth::Random(1), photograph(population, make_finger(population, number), 1), {}};
      darker_by += (tone == 0 ? -1.0 : 1.0) * score_of(session.shot()) / kFingers;
    }
  }
  EXPECT_NEAR(darker_by, 0, 3);
}

TEST(DefaultModel, ScoresOtherThingsLow) {
  int high = 0;
  for (std::uint64_t i = 0; i < 60; ++i)
    high += score_of(decoy_shot(synth::Random(404, {i}), Input::print)) > 5 ? 1 : 0;
  EXPECT_LE(high, 1);
}

}  // namespace
}  // namespace ridgeq::train
