#include "core/image/spectrum.hpp"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/spectrum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

/// The matrix product of `left` and `right`, eight rows at a time. `left` is read with these steps, so that it may be
/// transposed.
void multiply(const float* left, std::ptrdiff_t row_step, std::ptrdiff_t column_step, const FloatPlane& right,
              FloatPlane& product) {
  constexpr int kRows = 8;
  for (int y = 0; y < product.height(); y += kRows) {
    for (int x = 0; x < product.width(); x += kLanes) {
      Floats sums[kRows];
      for (Floats& sum : sums) sum = all(0);
      for (int i = 0; i < right.height(); ++i) {
        const Floats factor = load(&right(x, i));
        for (int row = 0; row < kRows; ++row) sums[row] += all(left[(y + row) * row_step + i * column_step]) * factor;
      }
      for (int row = 0; row < kRows; ++row) store(sums[row], &product(x, y + row));
    }
  }
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {

HWY_EXPORT(multiply);

PowerSpectrum::PowerSpectrum(int side, int reach)
    : half_(reach / 4 * 4 + 4),
      waves_(2 * half_, side, 0),
      samples_(side, side),
      rows_(2 * half_, side),
      sums_(2 * half_, 2 * half_) {
  std::vector<Vector> phasors(side);
  for (int i = 0; i < side; ++i) phasors[i] = unit_at(2 * kPi * i / side);
  for (int i = 0; i < side; ++i) {
    const float taper = 0.5F - 0.5F * portable::cos(2 * kPi * (i + 0.5F) / side);
    for (int cycles = 0, phase = 0; cycles < half_; ++cycles, phase += phase + i < side ? i : i - side) {
      waves_(cycles, i) = taper * phasors[phase].x;
      waves_(half_ + cycles, i) = taper * phasors[phase].y;
    }
  }
}

void PowerSpectrum::measure(GreyView window) {
  int sum = 0;
  for_each_pixel([&](int level) { sum += level; }, window);
  const float mean = static_cast<float>(sum) / static_cast<float>(window.size().area());
  for_each_pixel([mean](float& sample, float level) { sample = level - mean; }, samples_, window);
  HWY_DYNAMIC_DISPATCH(multiply)(samples_.row(0), samples_.stride(), 1, waves_, rows_);
  HWY_DYNAMIC_DISPATCH(multiply)(waves_.row(0), 1, waves_.stride(), rows_, sums_);
}

float PowerSpectrum::operator()(int u, int v) const {
  const float sign = (u < 0) == (v < 0) ? 1 : -1;
  u = std::abs(u);
  v = std::abs(v);
  return squared({sums_(u, v) - sign * sums_(half_ + u, half_ + v), sums_(half_ + u, v) + sign * sums_(u, half_ + v)});
}

}  // namespace ridgeq
#endif
