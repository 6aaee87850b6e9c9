#include "nfiq2/measures/block_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/measures/block_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::iso::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Shorts = hn::CappedTag<std::int16_t, 32>;
using Ints = hn::Repartition<std::int32_t, Shorts>;

struct SumOfProducts {
  HWY_INLINE SumOfProducts() : first(hn::Zero(Ints())), second(hn::Zero(Ints())) {}
  HWY_INLINE void add(hn::Vec<Shorts> a, hn::Vec<Shorts> b) {
    first = hn::ReorderWidenMulAccumulate(Ints(), a, b, first, second);
  }
  [[nodiscard]] HWY_INLINE std::int32_t total() const { return hn::GetLane(hn::SumOfLanes(Ints(), first + second)); }

  hn::Vec<Ints> first;
  hn::Vec<Ints> second;
};

BlockSums block_sums(GreyView block) {
  const Shorts d;
  const hn::Rebind<std::uint8_t, Shorts> bytes;
  const auto one = hn::Set(d, 1);
  SumOfProducts sum, squares, xx, yy, xy;
  for (int x = 0; x < block.width; x += static_cast<int>(hn::Lanes(d))) {
    const auto column = hn::Iota(d, x);
    const auto inside = column < hn::Set(d, block.width);
    const auto is_first = column == hn::Zero(d);
    const auto is_last = column == hn::Set(d, block.width - 1);
    // At an edge the pixel stands in for its missing neighbour, and the difference counts double.
    const auto weight = hn::IfThenElseZero(inside, hn::IfThenElse(hn::Or(is_first, is_last), one + one, one));
    const auto load = [&](int dx, int y) HWY_ATTR { return hn::PromoteTo(d, hn::LoadU(bytes, block.row(y) + x + dx)); };

    auto here = hn::IfThenElseZero(inside, load(0, 0));
    auto above = here;
    for (int y = 0; y < block.height; ++y) {
      const bool is_bottom = y == block.height - 1;
      const auto below = is_bottom ? here : hn::IfThenElseZero(inside, load(0, y + 1));
      const auto gx =
          (hn::IfThenElse(is_last, here, load(1, y)) - hn::IfThenElse(is_first, here, load(-1, y))) * weight;
      auto gy = below - above;
      if (y == 0 || is_bottom) gy = gy + gy;
      sum.add(here, one);
      squares.add(here, here);
      xx.add(gx, gx);
      yy.add(gy, gy);
      xy.add(gx, gy);
      above = here;
      here = below;
    }
  }
  return {block.width * block.height, sum.total(), squares.total(), xx.total(), yy.total(), xy.total()};
}

std::int64_t sum_of_pixels(const std::uint8_t* pixels, int count) {
  const hn::CappedTag<std::uint8_t, 64> d;
  const hn::Repartition<std::uint64_t, decltype(d)> longs;
  const int lanes = static_cast<int>(hn::Lanes(d));
  auto sum = hn::Zero(longs);
  for (int x = 0; x < count; x += lanes) {
    sum += hn::SumsOf8(hn::IfThenElseZero(hn::FirstN(d, std::min(count - x, lanes)), hn::LoadU(d, pixels + x)));
  }
  return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(longs, sum)));
}

}  // namespace ridgeq::measures::iso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::iso {

HWY_EXPORT(block_sums);
HWY_EXPORT(sum_of_pixels);

BlockSums block_sums(GreyView block) { return HWY_DYNAMIC_DISPATCH(block_sums)(block); }

std::int64_t sum_of_pixels(const std::uint8_t* pixels, int count) {
  return HWY_DYNAMIC_DISPATCH(sum_of_pixels)(pixels, count);
}

}  // namespace ridgeq::measures::iso
#endif
