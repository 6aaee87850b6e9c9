#include "methods/qmf/texture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/four_patch_lbp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Rings of radius 4 and 5, to the nearest pixel, in the order of kRing.
constexpr std::array<Step, 8> kInner = {{{4, 0}, {3, -3}, {0, -4}, {-3, -3}, {-4, 0}, {-3, 3}, {0, 4}, {3, 3}}};
constexpr std::array<Step, 8> kOuter = {{{5, 0}, {4, -4}, {0, -5}, {-4, -4}, {-5, 0}, {-4, 4}, {0, 5}, {4, 4}}};

void four_patch_row(const std::uint8_t* pixels, std::ptrdiff_t stride, int width, std::int16_t* codes) {
  const hn::ScalableTag<std::int16_t> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  for (int x = 0; x < width; x += hn::Lanes(words)) {
    // Between the 3 by 3 patch at one place of the inner ring and that at the next of the outer.
    const auto distance = [&](int place) HWY_ATTR {
      const Step inner = kInner[place], outer = kOuter[(place + 1) % 8];
      auto sum = hn::Zero(words);
      for (int dy = -1; dy <= 1; ++dy) {
        const std::uint8_t* one = pixels + (inner.y + dy) * stride + x + inner.x;
        const std::uint8_t* other = pixels + (outer.y + dy) * stride + x + outer.x;
        const auto apart = [&](int dx) HWY_ATTR {
          return hn::Abs(hn::Sub(hn::PromoteTo(words, hn::LoadU(bytes, one + dx)),
                                 hn::PromoteTo(words, hn::LoadU(bytes, other + dx))));
        };
        sum = hn::Add(hn::Add(sum, apart(-1)), hn::Add(apart(0), apart(1)));
      }
      return sum;
    };
    auto code = hn::Zero(words);
    for (int place = 0; place < 4; ++place) {
      code = hn::Or(code, hn::IfThenElseZero(hn::Gt(distance(place), distance(place + 4)), hn::Set(words, 1 << place)));
    }
    hn::Store(code, words, codes + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(four_patch_row);

Histogram four_patch_lbp(const InkedRegion& region) {
  return count_codes<std::int16_t>(region, 16, [](auto... row) { HWY_DYNAMIC_DISPATCH(four_patch_row)(row...); });
}

}  // namespace ridgeq::measures::qmf
#endif
