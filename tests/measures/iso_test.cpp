#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "catalogue/selection.hpp"
#include "nfiq2/measures/crop.hpp"
#include "nfiq2/measures/histogram.hpp"
#include "nfiq2/measures/patch.hpp"
#include "support/ridge_pattern.hpp"
#include "support/scratch.hpp"
#include "support/targets.hpp"

namespace ridgeq::measures::iso {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using Grey = Plane<std::uint8_t>;

Measured measure(const Grey& print, std::initializer_list<const char*> names, const char* edition = "2.3") {
  std::vector<MeasureName> wanted;
  for (const char* name : names) wanted.push_back({"iso", edition, name});
  Sample sample(print.view());
  return Selection(wanted).measure(sample);
}

/// Upright ridges of grey 40 between valleys of 200: 5 by 5 whole tiles, 4 by 4 cells.
Grey stripes(int ridge, int valley) {
  return test::render(160, 160, [=](int x, int) { return x % (ridge + valley) < ridge ? 40 : 200; });
}

TEST(BlockSums, OfARampAreTheSameAtItsEdges) {
  const Grey ramp = test::render(34, 33, [](int x, int y) { return 3 * x + 2 * y; });
  test::on_every_target([&] {
    for (const auto& [width, height] : {std::pair{32, 32}, {17, 2}, {2, 31}, {8, 9}, {1, 5}, {5, 1}}) {
      const BlockSums sums = block_sums(ramp.view().crop({1, 1, width, height}));
      const int n = width * height;
      const int gx = width > 1 ? 6 : 0;
      const int gy = height > 1 ? 4 : 0;
      EXPECT_EQ(sums.sum, n * (3 * (width + 1) + 2 * (height + 1)) / 2);
      EXPECT_EQ(std::tuple(sums.xx, sums.yy, sums.xy), std::tuple(n * gx * gx, n * gy * gy, n * gx * gy));
    }
  });
}

TEST(Histogram, AValueOnALimitGoesUpAndInfinityJoinsTheLargest) {
  const BinLimits limits = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::vector<double> values(kHistogramSize);
  summarise({9, 2, 4, 4, 4, 5, 5, 7}, limits, values, 0);
  EXPECT_THAT(values, ElementsAre(0, 0, 1, 0, 3, 2, 0, 1, 0, 1, 5, 2));

  const double infinity = std::numeric_limits<double>::infinity();
  summarise({infinity, 0.5, 2.5}, limits, values, 0);
  EXPECT_THAT(values, ElementsAre(1, 0, 2, 0, 0, 0, 0, 0, 0, 0, infinity, testing::IsNan()));
}

TEST(TurnedBlock, IsTheMiddleOfItsCellTurnedAboutThePivot) {
  const Grey print = test::render(44, 44, [](int x, int y) { return 1 + (5 * x + 11 * y) % 250; });
  const GreyView inside = print.view().crop({2, 2, 40, 40});
  test::on_every_target([&] {
    const TurnedBlock upright = PatchCutter(inside, {})({0, 0, 0});
    const TurnedBlock shifted = PatchCutter(inside, {.margin = 2})({0, 0, 0});
    const TurnedBlock turned = PatchCutter(inside, {})({0, 0, std::numbers::pi / 2});
    for (int y = 0; y < kPatchRows; ++y) {
      for (int x = 0; x < kPatchColumns; ++x) {
        ASSERT_EQ(upright.pixels[y][x], inside(x + 2, y + 10));
        ASSERT_EQ(shifted.pixels[y][x], inside(x, y + 8));
        ASSERT_EQ(turned.pixels[y][x], inside(26 - y, x + 2));
      }
    }
  });
}

TEST(IsoMeasures, EvenStripesArePerfectlyClearCertainAndUniform) {
  test::on_every_target([] {
    const Grey print = stripes(4, 4);
    EXPECT_THAT(
        measure(print, {"Mu", "OCL_Bin10_9", "OCL_Bin10_Mean", "LCS_Bin10_9", "LCS_Bin10_Mean", "RVUP_Bin10_Mean"})
            .values,
        ElementsAre(120, 25, 1, 16, 1, 1));
    // A square wave of period 8 has the frequencies 4 and 12, in the ratio 1/sin(pi/8) to 1/sin(3 pi/8).
    EXPECT_THAT(measure(print, {"FDA_Bin10_8", "FDA_Bin10_Mean"}).values,
                ElementsAre(16, DoubleNear(std::sqrt(0.5), 1e-12)));
  });
}

TEST(IsoMeasures, UnevenStripesGiveTheRatioOfTheirWidths) {
  // Every other ratio is inverted, so all are of a valley to a ridge, or all the other way round.
  const Measured measured = measure(stripes(2, 6), {"RVUP_Bin10_Mean", "RVUP_Bin10_StdDev", "LCS_Bin10_Mean"});
  EXPECT_THAT(measured.values[0], testing::AnyOf(DoubleNear(3, 1e-12), DoubleNear(1.0 / 3, 1e-12)));
  EXPECT_NEAR(measured.values[1], 0, 1e-6);
  EXPECT_EQ(measured.values[2], 0) << "ridges of two pixels are too narrow to count as clear";
}

TEST(IsoMeasures, TheFlowIsTheMeanTurnToTheNeighbours) {
  // 3 by 3 cells. The ridges of the top three lie at right angles to those of the others.
  const Grey print = test::render(104, 104, [](int x, int y) { return (y < 34 ? y : x) % 8 < 4 ? 40 : 200; });
  EXPECT_THAT(measure(print, {"OF_Bin10_Mean"}).values, ElementsAre(DoubleNear((3 * 90.0 / 8 - 4) / 86, 1e-12)));
}

TEST(IsoMeasures, CoherenceAddsUpTheRegionsTilesInTheEditionsSize) {
  // Erosion leaves one grey, whose Otsu level is 0: all is light, and only a corner tile of 7 by 7 counts.
  const Grey print = test::render(39, 39, [](int x, int) { return x % 4 < 2 ? 40 : 200; });
  EXPECT_THAT(measure(print, {"ImgProcROIArea_Mean", "OrientationMap_ROIFilter_CoherenceSum"}).values,
              ElementsAre(255, 1));
  const Grey black_ridges = test::render(64, 64, [](int x, int) { return x % 4 < 2 ? 0 : 200; });
  EXPECT_THAT(measure(black_ridges, {"ImgProcROIArea_Mean", "OrientationMap_ROIFilter_CoherenceSum"}).values,
              ElementsAre(100, 4));
  EXPECT_THAT(measure(black_ridges, {"OrientationMap_ROIFilter_CoherenceSum"}, "2.2").values, ElementsAre(16));
}

TEST(Selection, RefusesOnlyForWhatIsNamed) {
  const Grey print = stripes(4, 4);
  EXPECT_TRUE(measure(print, {"Mu"}));
  EXPECT_EQ(measure(print, {"Mu", "FingerJetFX_MinutiaeCount"}).refusal, Refusal::few_minutiae);
  EXPECT_EQ(measure(print, {"OF_Bin10_0"}).refusal, Refusal::no_orientation_flow);
  EXPECT_EQ(measure(Grey(160, 160, 128), {"FDA_Bin10_0"}).refusal, Refusal::little_foreground);
  EXPECT_EQ(measure(Grey(160, 160, 128), {"OCL_Bin10_0"}).refusal, Refusal::no_gradients);
  EXPECT_EQ(measure(Grey(160, 160, 255), {"Mu"}).refusal, Refusal::blank);
}

TEST(Selection, NamesWhatItDoesNotKnow) {
  EXPECT_THAT(test::error_of([] { measure({}, {"Sparkle"}); }), HasSubstr("no measure \"Sparkle\""));
  EXPECT_THAT(test::error_of([] { measure({}, {"Mu"}, "9.9"); }), HasSubstr("edition \"9.9\""));
}

TEST(Selection, LaterSelectionsOfOneSampleAgreeWithAFreshOne) {
  const Grey print = test::render(256, 256, test::RidgePattern(3, 256, 256));
  const std::vector<MeasureName> all = names_of("iso", "2.3");
  Sample fresh(print.view());
  Sample used(print.view());
  EXPECT_TRUE(Selection({&all[kMeanGrey], 3}).measure(used));
  EXPECT_TRUE(Selection(names_of("iso", "2.2")).measure(used));
  const Measured expected = Selection(all).measure(fresh);
  ASSERT_EQ(expected.values.size(), kCount);
  EXPECT_EQ(Selection(all).measure(used).values, expected.values);
}

TEST(Sample, ALargePrintIsMeasuredInTheWindowAroundItsRidges) {
  const Grey card = test::render(1600, 1500, [](int x, int y) {
    const bool inked = x >= 900 && x < 1500 && y >= 200 && y < 1000;
    return inked && x % 9 < 4 ? 40 : 230;
  });
  Sample sample(card.view());
  const Box window = sample.shared<iso::Crop>().box;
  EXPECT_EQ(std::pair(window.width, window.height), std::pair(800, 1000));
  EXPECT_NEAR(window.x, 800, 8);
  EXPECT_NEAR(window.y, 100, 8);
}

TEST(Sample, AnySizeGivesValuesOrARefusal) {
  std::mt19937 random(5);
  for (const auto& [width, height] : {std::pair{1, 1}, {2, 2}, {2, 1200}, {900, 3}, {31, 500}, {36, 356}, {801, 40}}) {
    const Grey noise = test::render(width, height, [&](int, int) { return random() % 256; });
    for (const MeasureName& name : names_of("iso", "2.2")) {
      if (name.name.find("Bin10") != std::string::npos && !name.name.ends_with("Mean")) continue;
      Sample sample(noise.view());
      const Measured measured = Selection({&name, 1}).measure(sample);
      EXPECT_TRUE(measured ? measured.values.at(0) >= 0 : measured.values.empty()) << name.name;
    }
  }
}

}  // namespace
}  // namespace ridgeq::measures::iso
