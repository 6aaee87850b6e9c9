#include "core/image/luma.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/luma.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

// In 1/32768.
constexpr int kRed = 9798;
constexpr int kGreen = 19235;
constexpr int kBlue = 3735;

/// Of as many pixels as `bytes` has lanes.
template <typename Tag>
HWY_INLINE void weigh(Tag bytes, const std::uint8_t* pixels, int depth, bool red_first, std::uint8_t* out) {
  const hn::Rebind<std::int32_t, Tag> ints;
  hn::Vec<Tag> first, green, third, alpha;
  if (depth == 3) {
    hn::LoadInterleaved3(bytes, pixels, first, green, third);
  } else {
    hn::LoadInterleaved4(bytes, pixels, first, green, third, alpha);
  }
  const auto sum = hn::PromoteTo(ints, first) * hn::Set(ints, red_first ? kRed : kBlue) +
                   hn::PromoteTo(ints, green) * hn::Set(ints, kGreen) +
                   hn::PromoteTo(ints, third) * hn::Set(ints, red_first ? kBlue : kRed);
  hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<15>(sum + hn::Set(ints, 1 << 14))), bytes, out);
}

void weigh_row(const std::uint8_t* pixels, int depth, bool red_first, std::uint8_t* out, std::ptrdiff_t width) {
  std::ptrdiff_t x = 0;
  for (; x + kLanes <= width; x += kLanes) weigh(kNarrowBytes, pixels + x * depth, depth, red_first, out + x);
  // The last pixels go through a buffer, since the caller's row ends with them.
  std::uint8_t rest[4 * kLanes] = {};
  std::copy(pixels + x * depth, pixels + width * depth, rest);
  if (x < width) weigh(kNarrowBytes, rest, depth, red_first, out + x);
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {

HWY_EXPORT(weigh_row);

GreyView stored_luma(const ImageView& image, const Box& part, GreyPlane& storage) {
  const int depth = bytes_per_pixel(image.format);
  const GreyView bytes = grey_view(image).crop({part.x * depth, part.y, part.width, part.height});
  if (depth == 1) return bytes;
  storage = GreyPlane(part.size());
  for (int y = 0; y < part.height; ++y)
    HWY_DYNAMIC_DISPATCH(weigh_row)(bytes.row(y), depth, is_red_first(image.format), storage.row(y), part.width);
  return storage;
}

}  // namespace ridgeq
#endif
