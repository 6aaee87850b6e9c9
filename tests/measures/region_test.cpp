#include "nfiq2/measures/region.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>

#include "nfiq2/measures/blurs.hpp"
#include "nfiq2/measures/threshold.hpp"
#include "support/ridge_pattern.hpp"
#include "support/targets.hpp"

namespace ridgeq::measures::iso {
namespace {

using Grey = Plane<std::uint8_t>;
using Picture = std::vector<std::string>;

/// The region among the light areas, drawn as dots, of a picture.
Picture region_of(const Picture& picture, Edition edition) {
  const int width = static_cast<int>(picture[0].size());
  const int height = static_cast<int>(picture.size());
  const Grey light = test::render(width, height, [&](int x, int y) { return picture[y][x] == '.' ? 1 : 0; });
  Picture region(height, std::string(width, '.'));
  for (const auto& run : region_among(runs_above(light.view(), 0), edition).runs) {
    region[run.y].replace(run.begin, run.end - run.begin, run.end - run.begin, '#');
  }
  return region;
}

TEST(Region, HolesAreFilledEvenIfTheyLeakDiagonally) {
  EXPECT_EQ(region_of({".###.", "#.##.", "####.", "....#"}, Edition::v2_3),
            (Picture{".###.", "####.", "####.", "....."}));
}

TEST(Region, TheLargestBoxWinsAndThenTheFirst) {
  EXPECT_EQ(region_of({"###.#...", "###.#...", "###.####"}, Edition::v2_3),
            (Picture{"....#...", "....#...", "....####"}));
  EXPECT_EQ(region_of({"...##", "##..."}, Edition::v2_3), (Picture{"...##", "....."}));
  EXPECT_EQ(region_of({"...", "..."}, Edition::v2_3), (Picture{"...", "..."}));
}

TEST(Region, Edition22KeepsOnlyTheFirstLightAreas) {
  EXPECT_EQ(region_of({".##.", "####", ".##."}, Edition::v2_2), (Picture{".##.", "####", "####"}));
  EXPECT_EQ(region_of({".....", ".###.", ".#.#.", ".###.", "....."}, Edition::v2_2),
            (Picture{".....", ".###.", ".###.", ".###.", "....."}));
  EXPECT_EQ(region_of({".....", ".#.#.", "....."}, Edition::v2_2), (Picture{"#####", "#####", "#####"}));
}

TEST(Otsu, TakesTheLowestOfTheBestLevels) {
  const int levels[] = {10, 20, 200, 210};
  EXPECT_EQ(otsu_level(test::render(40, 3, [&](int x, int) { return levels[x % 4]; }).view()), 20);
  EXPECT_EQ(otsu_level(Grey(40, 3, 99).view()), 0);
}

template <std::size_t kSize>
Grey plain_blur(const Grey& image, const std::array<int, kSize>& kernel) {
  const auto weigh = [&kernel](const auto& at) {
    int sum = 0;
    for (int k = 1 - static_cast<int>(kSize); k < static_cast<int>(kSize); ++k) sum += kernel[std::abs(k)] * at(k);
    return sum;
  };
  Plane<int> along(image.width(), image.height());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      along(x, y) = weigh([&](int k) { return image(mirrored(x + k, image.width()), y); });
  }
  return test::render(image.width(), image.height(), [&](int x, int y) {
    return (weigh([&](int k) { return along(x, mirrored(y + k, image.height())); }) + 32768) >> 16;
  });
}

Runs plain_light_areas(const Grey& print) {
  const int width = print.width();
  const int height = print.height();
  const Grey eroded = test::render(width, height, [&](int x, int y) {
    std::uint8_t darkest = 255;
    for (int k = 0; k < 25; ++k) {
      darkest =
          std::min(darkest, print(std::clamp(x + k % 5 - 2, 0, width - 1), std::clamp(y + k / 5 - 2, 0, height - 1)));
    }
    return darkest;
  });
  const Grey smooth = plain_blur(eroded, kNarrowKernel);
  const int level = otsu_level(smooth.view());
  const Grey smoother = plain_blur(
      test::render(width, height, [&](int x, int y) { return smooth(x, y) > level ? 255 : 0; }), kWideKernel);
  return runs_above(smoother.view(), otsu_level(smoother.view()));
}

TEST(Region, TheShortcutsEqualThePlainFiltersAtAwkwardSizes) {
  std::mt19937 random(1);
  for (const auto& [width, height] :
       {std::pair{2, 2}, {3, 90}, {90, 2}, {17, 19}, {62, 40}, {64, 41}, {65, 33}, {190, 130}}) {
    SCOPED_TRACE(std::to_string(width) + "x" + std::to_string(height));
    const Grey print = test::render(
        width, height, [&](int x, int y) { return x + y < 90 && (x / 20 + y / 30) % 2 == 0 ? random() % 256 : 255; });
    const Runs expected = plain_light_areas(print);
    test::on_every_target([&] { EXPECT_EQ(light_areas(print.view()).runs, expected.runs); });
  }
}

}  // namespace
}  // namespace ridgeq::measures::iso
