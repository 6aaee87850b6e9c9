#include "nfiq2/minutiae/extract.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "nfiq2/minutiae/angles.hpp"
#include "support/ridge_pattern.hpp"
#include "support/targets.hpp"

namespace ridgeq::minutiae {
namespace {

using test::render;
using test::RidgePattern;

const Minutia& nearest(const std::vector<Minutia>& minutiae, double x, double y) {
  return *std::ranges::min_element(minutiae, {}, [&](const Minutia& m) { return std::hypot(m.x - x, m.y - y); });
}

TEST(Angles, FollowNfiq2sTables) {
  EXPECT_EQ(sine(64), 127);
  EXPECT_EQ(sine(5), 15);
  EXPECT_EQ(sine(-5), -15);
  EXPECT_EQ(cosine(128), -127);
  EXPECT_EQ(angle_of(0, 0), 0);
  for (int angle = 0; angle < 256; ++angle) {
    const double radians = angle * std::numbers::pi / 128;
    const int found = angle_of(static_cast<int>(9999 * std::cos(radians)), static_cast<int>(9999 * std::sin(radians)));
    EXPECT_LE(std::abs(static_cast<std::int8_t>(found - angle)), 1) << angle;
  }
}

TEST(ExtractWhole, FindsEachMinutiaAtItsPlaceAndAngle) {
  const RidgePattern pattern(1, 520, 700, 64);
  const auto found = extract_whole(render(520, 700, pattern).view());
  ASSERT_EQ(found.size(), pattern.spirals.size());
  double drift_x = 0;
  double drift_y = 0;
  for (const auto& spiral : pattern.spirals) {
    const Minutia& minutia = nearest(found, spiral.x, spiral.y);
    EXPECT_LT(std::hypot(minutia.x - spiral.x, minutia.y - spiral.y), 5);
    drift_x += minutia.x - spiral.x;
    drift_y += minutia.y - spiral.y;
    // It points along the arcs, to the side that has the extra ridge.
    const double outwards = std::atan2(pattern.centre_y - spiral.y, spiral.x - pattern.centre_x);
    const double expected = outwards + spiral.winding * std::numbers::pi / 2;
    EXPECT_GT(std::cos(minutia.angle * std::numbers::pi / 128 - expected), 0.9);
  }
  EXPECT_NEAR(drift_x / found.size(), 0, 0.7);
  EXPECT_NEAR(drift_y / found.size(), 0, 0.7);
  EXPECT_TRUE(std::ranges::is_sorted(found, std::greater{}, &Minutia::quality));
}

TEST(Extract, SearchesOnlyTheCentralWindow) {
  const RidgePattern pattern(2, 600, 300, 60);
  const auto found = extract(render(600, 300, pattern).view());
  ASSERT_GE(found.size(), 20U);
  for (const Minutia& minutia : found) EXPECT_LT(std::abs(minutia.x - 300), 192);
  for (const auto& spiral : pattern.spirals) {
    if (std::abs(spiral.x - 300) > 165) continue;
    const Minutia& minutia = nearest(found, spiral.x, spiral.y);
    EXPECT_LT(std::hypot(minutia.x - spiral.x, minutia.y - spiral.y), 8);
  }
}

TEST(Extract, PositionsDoNotDependOnTheDetail) {
  const auto print = render(300, 300, RidgePattern(3, 300, 300));
  const auto full = extract(print.view());
  auto quick = extract(print.view(), Detail::positions);
  ASSERT_EQ(quick.size(), 25U);
  ASSERT_EQ(full.size(), 25U);
  for (std::size_t i = 0; i < full.size(); ++i) quick[i].angle = full[i].angle;
  EXPECT_EQ(quick, full);
}

TEST(Extract, PadsSmallPrintsWithWhite) {
  const RidgePattern pattern(4, 190, 170, 32);
  const auto padded = render(196, 196, [&](int x, int y) { return x < 190 && y < 170 ? pattern(x, y) : 255; });
  const auto found = extract(padded.view().crop({0, 0, 190, 170}));
  EXPECT_FALSE(found.empty());
  EXPECT_EQ(found, extract(padded.view()));
}

TEST(Extract, GivesNothingForBlankSparseOrOversizedPrints) {
  EXPECT_TRUE(extract(Plane<std::uint8_t>(300, 300, 255).view()).empty());
  EXPECT_TRUE(extract_whole(Plane<std::uint8_t>(1, 1, 0).view()).empty());
  const auto sparse = render(300, 300, RidgePattern(5, 300, 300, 100));
  EXPECT_TRUE(extract(sparse.view()).empty());
  EXPECT_EQ(extract_whole(sparse.view()).size(), 4U);
  const auto wide = render(801, 200, RidgePattern(6, 801, 200, 60));
  EXPECT_TRUE(extract(wide.view()).empty());
  EXPECT_FALSE(extract(wide.view().crop({0, 0, 800, 200})).empty());
}

TEST(Extract, EveryTargetAgreesOnNoisyPrintsOfAnySize) {
  std::mt19937 random(7);
  const RidgePattern pattern(7, 520, 320);
  const auto noisy = render(520, 320, [&](int x, int y) { return pattern(x, y) / 3 + random() % 170; });
  for (int round = 0; round < 24; ++round) {
    const GreyView print =
        noisy.view().crop({0, 0, 170 + static_cast<int>(random() % 351), 170 + static_cast<int>(random() % 151)});
    const auto exact = extract(print);
    const auto whole = extract_whole(print);
    ASSERT_FALSE(exact.empty());
    test::on_every_target([&] {
      EXPECT_EQ(extract(print), exact);
      EXPECT_EQ(extract_whole(print), whole);
    });
  }
}

}  // namespace
}  // namespace ridgeq::minutiae
