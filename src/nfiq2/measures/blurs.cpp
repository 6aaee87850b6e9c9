#include "nfiq2/measures/blurs.hpp"

#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/measures/blurs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::iso::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kMaxLanes = 32;
using Words = hn::CappedTag<std::uint16_t, kMaxLanes>;
using Shorts = hn::RebindToSigned<Words>;
using Ints = hn::Repartition<std::int32_t, Words>;
using WordBytes = hn::Rebind<std::uint8_t, Words>;

template <std::size_t kSize>
constexpr int tap(const std::array<int, kSize>& kernel, int offset) {
  const std::size_t distance = offset < 0 ? -offset : offset;
  return distance < kSize ? kernel[distance] : 0;
}

Plane<std::uint8_t> erode(GreyView print) {
  const hn::CappedTag<std::uint8_t, 64> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  Plane<std::uint8_t> eroded(print.width, print.height);
  // Stored in full before it is read at other offsets, which would otherwise wait for each store.
  Plane<std::uint8_t> darkest_of_column(print.width + 4, print.height);
  for (int y = 0; y < print.height; ++y) {
    const auto row = [&](int dy) { return print.row(std::clamp(y + dy, 0, print.height - 1)); };
    const std::uint8_t* const rows[] = {row(-2), row(-1), row(0), row(1), row(2)};
    std::uint8_t* out = darkest_of_column.row(y) + 2;
    for (int x = 0; x < print.width; x += lanes) {
      const auto at = [&](int k) HWY_ATTR { return hn::LoadU(d, rows[k] + x); };
      hn::StoreU(hn::Min(hn::Min(hn::Min(at(0), at(1)), hn::Min(at(2), at(3))), at(4)), d, out + x);
    }
    out[-2] = out[-1] = out[print.width] = out[print.width + 1] = 255;
  }
  for (int y = 0; y < print.height; ++y) {
    const std::uint8_t* in = darkest_of_column.row(y);
    std::uint8_t* out = eroded.row(y);
    for (int x = 0; x < print.width; x += lanes) {
      const auto at = [&](int k) HWY_ATTR { return hn::LoadU(d, in + x + k); };
      hn::Store(hn::Min(hn::Min(hn::Min(at(0), at(1)), hn::Min(at(2), at(3))), at(4)), d, out + x);
    }
  }
  return eroded;
}

/// Down the columns around `rows[0]`. The sums fill 16 bits, so 32768 is taken off to make them signed.
void blur_down(const std::uint8_t* const* rows, int width, std::int16_t* sums) {
  const Words d;
  for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(d))) {
    const auto at = [&](int dy) HWY_ATTR { return hn::PromoteTo(d, hn::Load(WordBytes(), rows[dy] + x)); };
    auto sum = hn::Set(d, 0x8000);
    auto alike = at(0);  // Rows of one weight are added up before they are multiplied.
#pragma GCC unroll 19
    for (int dy = 1; dy <= kNarrowReach + 1; ++dy) {
      if (tap(kNarrowKernel, dy) != tap(kNarrowKernel, dy - 1)) {
        if (tap(kNarrowKernel, dy - 1) != 0) sum += alike * hn::Set(d, tap(kNarrowKernel, dy - 1));
        alike = hn::Zero(d);
      }
      if (tap(kNarrowKernel, dy) != 0) alike += at(-dy) + at(dy);
    }
    hn::Store(hn::BitCast(Shorts(), sum), Shorts(), sums + x);
  }
}

/// Along a row of blur_down's sums. A multiplication takes two neighbours, for an even and again for an odd pixel.
void blur_along(const std::int16_t* sums, int width, std::uint8_t* blurred) {
  const Shorts d;
  const Ints wide;
  const auto taps = [&](int first) HWY_ATTR {
    return hn::BitCast(d, hn::Set(wide, tap(kNarrowKernel, first) | tap(kNarrowKernel, first + 1) << 16));
  };
  const auto bias_and_half = hn::Set(wide, 0x8000 * 256 + 0x8000);
  for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(d))) {
    auto even = hn::Zero(wide), even_rest = even, odd = even, odd_rest = even;
#pragma GCC unroll 19
    for (int dx = -kNarrowReach; dx <= kNarrowReach; dx += 2) {
      const auto pairs = hn::LoadU(d, sums + x + dx);
      even = hn::ReorderWidenMulAccumulate(wide, pairs, taps(dx), even, even_rest);
      odd = hn::ReorderWidenMulAccumulate(wide, pairs, taps(dx - 1), odd, odd_rest);
    }
    even = hn::RearrangeToOddPlusEven(even, even_rest) + bias_and_half;
    odd = hn::RearrangeToOddPlusEven(odd, odd_rest) + bias_and_half;
    const auto pixels = hn::OrAnd(hn::ShiftRight<16>(even), odd, hn::Set(wide, 0xFF0000));
    hn::StoreU(hn::DemoteTo(WordBytes(), hn::BitCast(d, pixels)), WordBytes(), blurred + x);
  }
}

void erode_and_blur(GreyView print, View<std::uint8_t> blurred) {
  const Plane<std::uint8_t> eroded = erode(print);
  std::vector<const std::uint8_t*> rows(print.height + 2 * kNarrowReach);
  for (int i = 0; i < std::ssize(rows); ++i) rows[i] = eroded.row(mirrored(i - kNarrowReach, print.height));

  constexpr int kBand = 8;  // Rows at a time, so that their stores have settled when they are read.
  Plane<std::int16_t> band(print.width + 2 * kMaxLanes, kBand, 0);
  for (int top = 0; top < print.height; top += kBand) {
    const View<std::int16_t> sums = band.view().crop({kMaxLanes, 0, print.width, std::min(kBand, print.height - top)});
    for (int y = 0; y < sums.height; ++y) blur_down(&rows[top + y + kNarrowReach], print.width, sums.row(y));
    mirror_into_margins(sums, kNarrowReach);
    for (int y = 0; y < sums.height; ++y) blur_along(sums.row(y), print.width, blurred.row(top + y));
  }
}

/// The wide kernel's response to a step from 0 to 1, from kRampStart pixels before the step.
constexpr int kRampStart = kWideReach + kMaxLanes;
constexpr auto kRamp = [] {
  std::array<std::uint16_t, 2 * kRampStart + 1> ramp{};
  for (int i = 1; i < std::ssize(ramp); ++i) ramp[i] = ramp[i - 1] + tap(kWideKernel, i - kRampStart);
  return ramp;
}();

// Along a row, each run adds a rising ramp and takes away another. Down the columns, the kernel only ever steps by
// one, so the blur is a sum of running totals. All wraps around at 16 bits; only an all-light square overflows.
void wide_blur(const Runs& light, View<std::uint8_t> blurred) {
  const Words d;
  std::vector<int> first_run(light.height + 1);
  for (const Run& run : light.runs) ++first_run[run.y + 1];
  std::partial_sum(first_run.begin(), first_run.end(), first_run.begin());

  Plane<std::uint16_t> strip(kMaxLanes, blurred.height + 2 * kWideReach + 1);
  std::uint16_t* const totals = strip.row(kWideReach + 1);
  const auto total_to = [&](int y) HWY_ATTR { return hn::Load(d, totals + std::ptrdiff_t{y} * kMaxLanes); };
  for (int x = 0; x < blurred.width; x += static_cast<int>(hn::Lanes(d))) {
    const auto ramp_from = [&](int step) HWY_ATTR {
      return hn::LoadU(d, &kRamp[kRampStart + std::clamp(x + kWideReach - step, -kRampStart, kWideReach)]);
    };
    auto total = hn::Zero(d);
    hn::Store(total, d, strip.row(0));
    for (int y = -kWideReach; y < blurred.height + kWideReach; ++y) {
      const int row = mirrored(y, blurred.height);
      for (int i = first_run[row]; i < first_run[row + 1]; ++i) {
        total += ramp_from(light.runs[i].begin) - ramp_from(light.runs[i].end);
      }
      hn::Store(total, d, totals + std::ptrdiff_t{y} * kMaxLanes);
    }

    for (int y = 0; y < blurred.height; ++y) {
      auto sum = hn::Zero(d);
#pragma GCC unroll 40
      for (int dy = 0; dy <= kWideReach; ++dy) {
        const int step = tap(kWideKernel, dy) - tap(kWideKernel, dy + 1);
        if (step > 0) sum += total_to(y + dy) - total_to(y - dy - 1);
        if (step < 0) sum -= total_to(y + dy) - total_to(y - dy - 1);
      }
      const auto white = hn::Set(d, 255);
      const auto rounded = hn::MulHigh(sum, white) + hn::ShiftRight<15>(sum * white);
      const auto overflowed = hn::AndNot(total_to(y) == total_to(y - 1), sum == hn::Zero(d));
      const auto pixels = hn::BitCast(Shorts(), hn::IfThenElse(overflowed, white, rounded));
      hn::StoreU(hn::DemoteTo(WordBytes(), pixels), WordBytes(), blurred.row(y) + x);
    }
  }
}

}  // namespace ridgeq::measures::iso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::iso {

HWY_EXPORT(erode_and_blur);
HWY_EXPORT(wide_blur);

void erode_and_blur(GreyView print, View<std::uint8_t> blurred) {
  HWY_DYNAMIC_DISPATCH(erode_and_blur)(print, blurred);
}
void wide_blur(const Runs& light, View<std::uint8_t> blurred) { HWY_DYNAMIC_DISPATCH(wide_blur)(light, blurred); }

}  // namespace ridgeq::measures::iso
#endif
