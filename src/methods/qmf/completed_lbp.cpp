#include <cmath>

#include "methods/qmf/texture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/completed_lbp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> kWords;
constexpr int kRadius = 2;

HWY_INLINE auto load(const std::uint8_t* pixels) {
  return hn::PromoteTo(kWords, hn::LoadU(hn::Rebind<std::uint8_t, decltype(kWords)>(), pixels));
}

HWY_INLINE auto step_to(int neighbour, const std::uint8_t* pixels, std::ptrdiff_t stride) {
  const Step step = kRing[2 * neighbour];
  return hn::Sub(load(pixels + kRadius * (step.y * stride + step.x)), load(pixels));
}

/// The sum of the four steps' sizes.
void sizes_row(const std::uint8_t* pixels, std::ptrdiff_t stride, int width, std::int16_t* sums) {
  for (int x = 0; x < width; x += hn::Lanes(kWords)) {
    auto sum = hn::Zero(kWords);
    for (int neighbour = 0; neighbour < 4; ++neighbour)
      sum = hn::Add(sum, hn::Abs(step_to(neighbour, pixels + x, stride)));
    hn::Store(sum, kWords, sums + x);
  }
}

void completed_row(int large, int light, const std::uint8_t* pixels, std::ptrdiff_t stride, int width,
                   std::int16_t* codes) {
  const auto bit_if_at_least = [](auto value, int least, int bit) HWY_ATTR {
    return hn::IfThenZeroElse(hn::Lt(value, hn::Set(kWords, least)), hn::Set(kWords, 1 << bit));
  };
  for (int x = 0; x < width; x += hn::Lanes(kWords)) {
    auto code = bit_if_at_least(load(pixels + x), light, 8);
    for (int neighbour = 0; neighbour < 4; ++neighbour) {
      const auto step = step_to(neighbour, pixels + x, stride);
      code = hn::Or(code, bit_if_at_least(step, 0, neighbour));
      code = hn::Or(code, bit_if_at_least(hn::Abs(step), large, 4 + neighbour));
    }
    hn::Store(code, kWords, codes + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(sizes_row);
HWY_EXPORT(completed_row);

Histogram completed_lbp(const InkedRegion& region) {
  const Histogram sizes = count_codes<std::int16_t>(region, 4 * 255 + 1, [](auto... row) {
    HWY_DYNAMIC_DISPATCH(sizes_row)
    (row...);
  });
  double sum = 0, steps = 0;
  for (double size = 0; const double count : sizes) {
    sum += count * size++;
    steps += 4 * count;
  }
  const int large = static_cast<int>(std::ceil(sum / std::max(steps, 1.0)));
  const int light = static_cast<int>(std::ceil(region.mean_grey()));
  return count_codes<std::int16_t>(region, 512, [&](auto... row) {
    HWY_DYNAMIC_DISPATCH(completed_row)(large, light, row...);
  });
}

}  // namespace ridgeq::measures::qmf
#endif
