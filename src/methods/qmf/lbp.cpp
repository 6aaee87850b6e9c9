#include "methods/qmf/texture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/lbp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void lbp_row(const std::uint8_t* pixels, std::ptrdiff_t stride, int width, std::uint8_t* codes) {
  const hn::ScalableTag<std::uint8_t> bytes;
  for (int x = 0; x < width; x += hn::Lanes(bytes)) {
    const auto centre = hn::LoadU(bytes, pixels + x);
    auto code = hn::Zero(bytes);
    for (int bit = 1; const Step step : kRing) {
      const auto darker = hn::Lt(hn::LoadU(bytes, pixels + step.y * stride + x + step.x), centre);
      code = hn::Or(code, hn::IfThenZeroElse(darker, hn::Set(bytes, bit)));
      bit *= 2;
    }
    hn::Store(code, bytes, codes + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(lbp_row);

Histogram lbp(const InkedRegion& region) {
  return count_codes<std::uint8_t>(region, 256, [](auto... row) { HWY_DYNAMIC_DISPATCH(lbp_row)(row...); });
}

}  // namespace ridgeq::measures::qmf
#endif
