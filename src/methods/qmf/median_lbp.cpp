#include "methods/qmf/texture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/median_lbp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> kBytes;
using Pixels = hn::Vec<hn::ScalableTag<std::uint8_t>>;

HWY_INLINE Pixels median(Pixels a, Pixels b, Pixels c) { return hn::Max(hn::Min(a, b), hn::Min(hn::Max(a, b), c)); }

void median_lbp_row(const std::uint8_t* pixels, std::ptrdiff_t stride, int width, std::uint8_t* codes) {
  for (int x = 0; x < width; x += hn::Lanes(kBytes)) {
    const auto at = [&](int dx, int dy) HWY_ATTR { return hn::LoadU(kBytes, pixels + dy * stride + x + dx); };
    // The median of nine is that of the rows' greatest minimum, middle median and least maximum.
    Pixels low = hn::Zero(kBytes), high = hn::Set(kBytes, 255);
    const auto row = [&](int dy) HWY_ATTR {
      const Pixels a = at(-1, dy), b = at(0, dy), c = at(1, dy);
      low = hn::Max(low, hn::Min(a, hn::Min(b, c)));
      high = hn::Min(high, hn::Max(a, hn::Max(b, c)));
      return median(a, b, c);
    };
    const Pixels middle = median(row(-1), row(0), row(1));
    const Pixels threshold = median(low, middle, high);

    Pixels code = hn::Zero(kBytes);
    for (int bit = 1; const Step step : kRing) {
      code = hn::Or(code, hn::IfThenZeroElse(hn::Lt(at(step.x, step.y), threshold), hn::Set(kBytes, bit)));
      bit *= 2;
    }
    hn::Store(code, kBytes, codes + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(median_lbp_row);

Histogram median_lbp(const InkedRegion& region) {
  return count_codes<std::uint8_t>(region, 256, [](auto... row) { HWY_DYNAMIC_DISPATCH(median_lbp_row)(row...); });
}

}  // namespace ridgeq::measures::qmf
#endif
