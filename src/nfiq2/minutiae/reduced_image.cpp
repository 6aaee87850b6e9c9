#include <algorithm>

#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/reduced_image.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

/// The three columns of each tile, in one row.
struct Columns {
  Shorts left;
  Shorts middle;
  Shorts right;
};

HWY_INLINE Columns load_tiles(const std::uint8_t* pixels) {
  const hn::Rebind<std::uint8_t, decltype(kUnsignedShorts)> bytes;
  hn::Vec<decltype(bytes)> left, middle, right;
  hn::LoadInterleaved3(bytes, pixels, left, middle, right);
  return {hn::PromoteTo(kShorts, left), hn::PromoteTo(kShorts, middle), hn::PromoteTo(kShorts, right)};
}

HWY_INLINE Shorts two_to_one(Shorts near, Shorts far) { return hn::Add(hn::Add(near, near), far); }

HWY_INLINE void store_row(const Columns& outer, const Columns& centre, std::uint8_t* out) {
  const Shorts middle = two_to_one(outer.middle, centre.middle);
  const Shorts scale = hn::Set(kShorts, 28 * 256);
  const Shorts even = hn::MulHigh(two_to_one(two_to_one(outer.left, centre.left), middle), scale);
  const Shorts odd = hn::MulHigh(two_to_one(two_to_one(outer.right, centre.right), middle), scale);
  const hn::ScalableTag<std::uint8_t> bytes;
  hn::StoreU(hn::BitCast(bytes, hn::Or(even, hn::ShiftLeft<8>(odd))), bytes, out);
}

/// Each tile of 3 by 3 pixels gives 2 by 2.
void reduce(GreyView print, Raster& reduced) {
  const int tiles = reduced.width() / 2;
  for (int y = 0; y < reduced.height() / 2; ++y) {
    for (int next = 0; next < tiles; next += kShortLanes) {
      const int x = std::min(next, tiles - kShortLanes);
      const Columns centre = load_tiles(&print(3 * x, 3 * y + 1));
      store_row(load_tiles(&print(3 * x, 3 * y)), centre, reduced.row(2 * y) + 2 * x);
      store_row(load_tiles(&print(3 * x, 3 * y + 2)), centre, reduced.row(2 * y + 1) + 2 * x);
    }
  }
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(reduce);

Raster reduced_image(GreyView print) {
  Plane<std::uint8_t> padded;
  if (print.width < kSmallestSide || print.height < kSmallestSide) {
    padded = {std::max(print.width, kSmallestSide), std::max(print.height, kSmallestSide), 255};
    for (int y = 0; y < print.height; ++y) std::copy_n(print.row(y), print.width, padded.row(y));
    print = padded.view();
  }
  Raster reduced(print.width / 6 * kCell, print.height / 6 * kCell, 0);
  HWY_DYNAMIC_DISPATCH(reduce)(print, reduced);
  return reduced;
}

}  // namespace ridgeq::minutiae
#endif
