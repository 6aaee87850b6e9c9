#include "nfiq2/measures/white_frame.hpp"

#include <gtest/gtest.h>

#include "support/ridge_pattern.hpp"

namespace ridgeq {
namespace {

TEST(WhiteFrame, IsCutOffOnEverySide) {
  for (const int width : {9, 16, 37, 300}) {
    const auto print =
        test::render(width, 600, [&](int x, int y) { return x >= 2 && x < width - 3 && y >= 5 && y < 590 ? 0 : 255; });
    EXPECT_EQ(inside_white_frame(print.view()), (Box{2, 5, width - 5, 585}));
  }
}

TEST(WhiteFrame, AMeanOf250IsInked) {
  EXPECT_EQ(inside_white_frame(Plane<std::uint8_t>(20, 30, 250).view()), (Box{0, 0, 20, 30}));
  EXPECT_EQ(inside_white_frame(Plane<std::uint8_t>(20, 30, 251).view()), Box());
}

TEST(WhiteFrame, ColumnsAreMeasuredBeforeRowsAreRemoved) {
  const auto one_line = test::render(40, 100, [](int, int y) { return y == 7 ? 0 : 255; });
  EXPECT_EQ(inside_white_frame(one_line.view()), (Box{0, 7, 0, 1}));
}

}  // namespace
}  // namespace ridgeq
