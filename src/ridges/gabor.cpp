#include <array>
#include <numeric>
#include <vector>

#include "minutiae/stages.hpp"
#include "ridges/gabor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ridges/gabor.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "ridges/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::ridges::HWY_NAMESPACE {
namespace {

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
    envelope[i] = std::exp(-0.5F * std::pow((static_cast<float>(i) - kCentre) / kDeviation, 2.0F));
  const float total = std::accumulate(envelope.begin(), envelope.end(), 0.0F);
  std::vector<Taps> table(2 * kSteps + 1);
  for (int step = -kSteps; step <= kSteps; ++step) {
    for (int i = 0; i < kGaborWindow; ++i) {
      const float phase =
          static_cast<float>(step) / (kStepsPerRadian * minutiae::kCell) * (kCentre - static_cast<float>(i));
      table[step + kSteps].re[i] = envelope[i] / total * std::cos(phase);
      table[step + kSteps].im[i] = envelope[i] / total * std::sin(phase);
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
}  // namespace ridgeq::ridges::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::ridges {

HWY_EXPORT(filter_window);

Vector gabor(const float* corner, std::size_t stride, Vector wave) {
  return HWY_DYNAMIC_DISPATCH(filter_window)(corner, stride, wave);
}

}  // namespace ridgeq::ridges
#endif
