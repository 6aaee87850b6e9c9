#include <cmath>

#include "methods/qmf/texture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/relational_string.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kRadius = 4;

void string_row(int tolerance, const std::uint8_t* pixels, std::ptrdiff_t stride, int width, std::uint8_t* codes) {
  const hn::ScalableTag<std::uint8_t> bytes;
  for (int x = 0; x < width; x += hn::Lanes(bytes)) {
    const auto centre = hn::LoadU(bytes, pixels + x);
    const auto low = hn::SaturatedSub(centre, hn::Set(bytes, tolerance));
    const auto high = hn::SaturatedAdd(centre, hn::Set(bytes, tolerance));
    auto code = hn::Zero(bytes);
    for (int neighbour = 0, digit = 1; neighbour < 8; neighbour += 2, digit *= 3) {
      const auto grey = hn::LoadU(bytes, pixels + x + kRadius * (kRing[neighbour].y * stride + kRing[neighbour].x));
      code = hn::Add(code, hn::IfThenZeroElse(hn::Lt(grey, low), hn::Set(bytes, digit)));
      code = hn::Add(code, hn::IfThenElseZero(hn::Gt(grey, high), hn::Set(bytes, digit)));
    }
    hn::Store(code, bytes, codes + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(string_row);

Histogram relational_string(const InkedRegion& region) {
  // With strict equality the digit would tell only of clipping, and not of flat skin.
  const int tolerance = static_cast<int>(region.mean_rms() / 2);
  return count_codes<std::uint8_t>(region, 81, [&](auto... row) {
    HWY_DYNAMIC_DISPATCH(string_row)(tolerance, row...);
  });
}

}  // namespace ridgeq::measures::qmf
#endif
