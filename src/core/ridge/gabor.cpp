#include <array>
#include <numeric>
#include <vector>

#include "core/image/cells.hpp"
#include "core/ridge/gabor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/ridge/gabor.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::ridge::HWY_NAMESPACE {
namespace {

using namespace ridgeq::HWY_NAMESPACE;

constexpr float kDeviation = 3;
constexpr float kCentre = (kGaborWindow - 1) / 2.0F;
constexpr int kStepsPerRadian = 16;
constexpr int kSteps = static_cast<int>(kFastestWave + 1) * kStepsPerRadian;

using Line = std::array<float, kGaborWindow>;

struct Taps {
  alignas(64) Line re;
  alignas(64) Line im;
};

/// A round envelope makes the filter separable, so one table serves both axes of any wave.
std::vector<Taps> make_taps() {
  Line envelope;
  for (int i = 0; i < kGaborWindow; ++i)
    envelope[i] = portable::exp(-0.5F * (i - kCentre) * (i - kCentre) / (kDeviation * kDeviation));
  const float total = std::accumulate(envelope.begin(), envelope.end(), 0.0F);
  std::vector<Taps> table(2 * kSteps + 1);
  for (int step = 0; step <= kSteps; ++step) {
    for (int i = 0; i < kGaborWindow; ++i) {
      const Vector tap =
          envelope[i] / total * unit_at(static_cast<float>(step) / (kStepsPerRadian * kCellPixels) * (kCentre - i));
      table[kSteps + step].re[i] = table[kSteps - step].re[i] = tap.x;
      table[kSteps - step].im[i] = -tap.y;
      table[kSteps + step].im[i] = tap.y;
    }
  }
  return table;
}

HWY_INLINE float sum_of(const Line& values) {
  const hn::Full128<float> four;
  const auto sums = (hn::Load(four, &values[0]) + hn::Load(four, &values[4])) +
                    (hn::Load(four, &values[8]) + hn::Load(four, &values[12]));
  const auto halves = sums + hn::Shuffle1032(sums);
  return hn::GetLane(halves + hn::Shuffle2301(halves));
}

/// The order of the sums is fixed, whatever the number of lanes.
Vector filter_window(const float* corner, std::size_t stride, Vector wave) {
  static const std::vector<Taps> kTaps = make_taps();
  const Taps& across = kTaps[kSteps + rounded(wave.x * kStepsPerRadian)];
  const Taps& down = kTaps[kSteps + rounded(wave.y * kStepsPerRadian)];
  Taps products;
  for (int x = 0; x < kGaborWindow; x += kLanes) {
    Vectors sum = all(Vector{});
#pragma GCC unroll 8
    for (int y = 0; y < kGaborWindow / 2; ++y) {
      const Floats upper = hn::LoadU(kFloats, corner + y * stride + x);
      const Floats lower = hn::LoadU(kFloats, corner + (kGaborWindow - 1 - y) * stride + x);
      sum = plus(sum, {all(down.re[y]) * (upper + lower), all(down.im[y]) * (upper - lower)});
    }
    store(sum.x * load(&across.re[x]) - sum.y * load(&across.im[x]), &products.re[x]);
    store(sum.x * load(&across.im[x]) + sum.y * load(&across.re[x]), &products.im[x]);
  }
  return {sum_of(products.re), sum_of(products.im)};
}

}  // namespace
}  // namespace ridgeq::ridge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::ridge {

HWY_EXPORT(filter_window);

Vector gabor(const float* corner, std::size_t stride, Vector wave) {
  return HWY_DYNAMIC_DISPATCH(filter_window)(corner, stride, wave);
}

}  // namespace ridgeq::ridge
#endif
