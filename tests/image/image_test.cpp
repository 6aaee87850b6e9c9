#include "ridgeq/image.hpp"

#include <gtest/gtest.h>

#include "core/image/plane.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq {
namespace {

TEST(ImageView, FindsTheChromaPlanesOfAnOddSize) {
  const Image image(5, 3, PixelFormat::i420);
  const ImageView view = image.view();
  EXPECT_EQ(image.size(), 27U);
  EXPECT_EQ(view.planes[1].data - view.planes[0].data, 15);
  EXPECT_EQ(view.planes[2].data - view.planes[1].data, 6);
  EXPECT_EQ(view.planes[2].stride, 3);
}

TEST(ImageView, RefusesMisuse) {
  const std::uint8_t pixels[12] = {};
  EXPECT_THROW(ImageView(nullptr, 2, 2, PixelFormat::grey), Error);
  EXPECT_THROW(ImageView(pixels, 0, 2, PixelFormat::grey), Error);
  EXPECT_THROW(ImageView(pixels, 2, 2, PixelFormat::rgb, 5), Error);
}

TEST(Plane, AlignsAndPadsItsRows) {
  const Plane<std::int16_t> plane(33, 2, 7);
  EXPECT_EQ(plane.stride(), 64);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(plane.row(1)) % 64, 0U);
  EXPECT_EQ(plane(63, 1), 7);
}

}  // namespace
}  // namespace ridgeq
