#include <gtest/gtest.h>

#include <algorithm>

#include "core/ridge/ridge_map.hpp"
#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/error.hpp"
#include "ridgeq/lab/match.hpp"
#include "support/ridge_pattern.hpp"
#include "support/targets.hpp"

namespace ridgeq::match {
namespace {

using namespace ridge;

using test::render;
using test::RidgePattern;

constexpr int kSide = 340;

template <typename Pattern>
Template template_of(const Pattern& pattern) {
  return Template(image_view(render(kSide, kSide, pattern).view()));
}

/// Turned and scaled about the centre, and bent by up to `bend` pixels.
Template moved(const RidgePattern& pattern, double degrees, double scale, double bend = 0) {
  const double c = std::cos(degrees * std::numbers::pi / 180) / scale;
  const double s = std::sin(degrees * std::numbers::pi / 180) / scale;
  return template_of([&](int x, int y) {
    const double u = x - kSide / 2.0 + bend * std::sin(y / 70.0);
    const double v = y - kSide / 2.0 + bend * std::cos(x / 80.0);
    return pattern(kSide / 2.0 + c * u - s * v, kSide / 2.0 + s * u + c * v);
  });
}

TEST(PlaneGeometry, AnglesAreCloseAllRound) {
  for (float angle = -3.14F; angle < 3.14F; angle += 0.01F) {
    EXPECT_NEAR(angle_of({5 * std::cos(angle), 5 * std::sin(angle)}), angle, 0.002);
    EXPECT_NEAR(phasor(angle + 4 * kPi).y, std::sin(angle), 0.013);
  }
}

TEST(PhaseField, MeasuresDirectionPeriodAndPhase) {
  for (const float period : {6.5F, 9.0F, 13.0F}) {
    const Vector wave = 2 * kPi / period * Vector{0.6F, -0.8F};
    const auto print = render(240, 240, [&](int x, int y) { return 128 + 60 * std::cos(wave.x * x + wave.y * y); });
    const RidgeCell cell = aligned(analyse(print.view(), {.method = {}}).field(20, 17), wave);
    EXPECT_LT(length(cell.wave - kCellSide * wave), 0.04 * length(cell.wave)) << period;
    const Vector centre{20 * kCellSide + 2.5F, 17 * kCellSide + 2.5F};
    EXPECT_GT(dot(unit(cell.response), phasor(dot(wave, centre))), 0.98) << period;
    EXPECT_GT(cell.confidence, 0.9) << period;
  }
}

TEST(PhaseSingularities, AreFoundAtTheirPlacesAndAngles) {
  const RidgePattern pattern(1, kSide, kSide, 56);
  const RidgeMap map = analyse(render(kSide, kSide, pattern).view(), {.method = {}});
  const auto& found = map.minutiae;
  ASSERT_EQ(found.size(), pattern.spirals.size());
  for (const auto& spiral : pattern.spirals) {
    const Vector at = map.to_print().inverse()({static_cast<float>(spiral.x), static_cast<float>(spiral.y)});
    const PhaseSingularity& nearest =
        *std::ranges::min_element(found, {}, [&](const PhaseSingularity& one) { return length(one.at - at); });
    EXPECT_LT(length(nearest.at - at) * kCellSide, 2);
    const Vector outwards =
        unit({static_cast<float>(spiral.x - pattern.centre_x), static_cast<float>(spiral.y - pattern.centre_y)});
    EXPECT_GT(cross(nearest.direction, outwards) * spiral.winding, 0.95);
  }
}

TEST(Compare, ToleratesRotationScaleAndBending) {
  const RidgePattern pattern(2, kSide, kSide);
  const Template still = template_of(pattern);
  for (const double degrees : {20, 90, 180, 250}) EXPECT_GT(compare(still, moved(pattern, degrees, 1)), 80) << degrees;
  for (const double scale : {0.8, 1.25}) EXPECT_GT(compare(still, moved(pattern, 10, scale)), 60) << scale;
  EXPECT_GT(compare(still, moved(pattern, -10, 1, 12)), 60);
}

TEST(Compare, SeparatesSyntheticFingersInEitherOrderOnEveryTarget) {
  synth::Options options;
  options.kind = synth::Kind::print;
  options.quality = {70, 100};
  options.pattern = synth::Pattern::left_loop;
  std::vector<Template> prints;
  for (int number = 0; number < 6; ++number) {
    const synth::Finger finger = synth::make_finger(options, number);
    for (int capture = 0; capture < 2; ++capture)
      prints.emplace_back(image_view(synth::scan(options, finger, capture).image));
  }
  for (std::size_t i = 0; i < prints.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double score = compare(prints[i], prints[j]);
      EXPECT_EQ(score > 30, i / 2 == j / 2) << i << " and " << j << " score " << score;
      test::on_every_target([&] { EXPECT_EQ(compare(prints[j], prints[i]), score); });
    }
  }
}

TEST(Template, IsTheSameOnEveryTarget) {
  const auto print = render(kSide, kSide, RidgePattern(3, kSide, kSide));
  const Template first(image_view(print.view()));
  const double score = compare(first, first);
  test::on_every_target([&] { EXPECT_EQ(compare(Template(image_view(print.view())), first), score); });
}

TEST(Template, IgnoresWhatTheMaskLeavesOut) {
  const auto print = render(kSide, kSide, RidgePattern(4, kSide, kSide));
  const auto left = render(kSide, kSide, [](int x, int) { return x < 168 ? 255 : 0; });
  const auto right = render(kSide, kSide, [](int x, int) { return x < 168 ? 0 : 255; });
  const Template whole(image_view(print.view()));
  const Template left_half(image_view(print.view()), image_view(left.view()));
  const Template right_half(image_view(print.view()), image_view(right.view()));
  EXPECT_EQ(whole.minutiae(), 36);
  EXPECT_EQ(left_half.minutiae(), 18);
  EXPECT_GT(compare(whole, left_half), 1.5 * compare(left_half, right_half));
  EXPECT_THROW(Template(image_view(print.view()), image_view(left.view().crop({0, 0, 9, 9}))), Error);
}

TEST(Template, FindsNoMinutiaeAlongTheEdgeOfASensor) {
  const RidgePattern plain(0, kSide, kSide, kSide);
  ASSERT_TRUE(plain.spirals.empty());
  const auto framed = [&](int x, int y) { return std::abs(x - kSide / 2) > 120 + y / 10 ? 255 : 40 + plain(x, y) / 5; };
  EXPECT_EQ(template_of(framed).minutiae(), 0);
}

TEST(Template, OfABlankOrTinyImageMatchesNothing) {
  const Template print = template_of(RidgePattern(5, kSide, kSide));
  for (const int side : {1, 30, 300}) {
    const Template blank(image_view(Plane<std::uint8_t>(side, side, 255).view()));
    EXPECT_EQ(blank.minutiae(), 0);
    EXPECT_EQ(compare(blank, print), 0);
  }
  EXPECT_EQ(compare(print, Template()), 0);
  EXPECT_THROW(Template(Image(200, 200, PixelFormat::rgb).view()), Error);
}

TEST(Template, KeepsTheBest128MinutiaeOfALargePrint) {
  const auto print = render(560, 560, RidgePattern(6, 560, 560, 40));
  const Template large(image_view(print.view()));
  EXPECT_EQ(large.minutiae(), 128);
  EXPECT_GT(compare(large, Template(image_view(print.view().crop({150, 100, 250, 250})))), 60);
}

}  // namespace
}  // namespace ridgeq::match
