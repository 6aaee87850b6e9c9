#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/smooth_along.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <vector>

#include "core/image/smooth_along.hpp"

#ifndef RIDGEQ_SMOOTH_ALONG_TAPS
#define RIDGEQ_SMOOTH_ALONG_TAPS
namespace ridgeq {

// Points on a line lie two pixels apart on its main axis, each between two pixels of the other axis.
struct LineTaps {
  static constexpr int kPointsEachWay = 4;
  static constexpr int kReach = 2 * kPointsEachWay + 1;

  // Each tap stands for itself and its mirror image through the centre.
  std::array<std::ptrdiff_t, 2 * kPointsEachWay> offsets;
  std::array<float, 2 * kPointsEachWay> weights;
  float centre;
};

}  // namespace ridgeq
#endif

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void smooth_cell_row(const float* in, std::ptrdiff_t in_stride, float* out, std::ptrdiff_t out_stride,
                     const LineTaps* const* lines, int cells) {
  const hn::FixedTag<float, kCellPixels> d;
  for (int cell = 0; cell < cells; ++cell, in += kCellPixels, out += kCellPixels) {
    const LineTaps& line = *lines[cell];
    hn::Vec<decltype(d)> sums[kCellPixels];
#pragma GCC unroll 4
    for (int y = 0; y < kCellPixels; ++y) sums[y] = hn::LoadU(d, in + y * in_stride) * hn::Set(d, line.centre);
    for (std::size_t tap = 0; tap < line.offsets.size(); ++tap) {
      const auto weight = hn::Set(d, line.weights[tap]);
#pragma GCC unroll 4
      for (int y = 0; y < kCellPixels; ++y) {
        const float* at = in + y * in_stride;
        sums[y] += (hn::LoadU(d, at + line.offsets[tap]) + hn::LoadU(d, at - line.offsets[tap])) * weight;
      }
    }
#pragma GCC unroll 4
    for (int y = 0; y < kCellPixels; ++y) hn::StoreU(sums[y], d, out + y * out_stride);
  }
}

}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {
namespace {

HWY_EXPORT(smooth_cell_row);

constexpr int kDirections = 64;
constexpr float kDirectionStep = kPi / kDirections;

LineTaps line_taps(float normal, float sigma, std::ptrdiff_t stride) {
  const auto [along_x, along_y] = right_of(unit_at(normal));
  const bool steep = std::abs(along_y) > std::abs(along_x);
  const float slope = steep ? along_x / along_y : along_y / along_x;
  const std::ptrdiff_t main_step = steep ? stride : 1;
  const std::ptrdiff_t side_step = steep ? 1 : stride;

  LineTaps line{};
  float total = 1;
  for (std::size_t point = 0; point < LineTaps::kPointsEachWay; ++point) {
    const int main = 2 * static_cast<int>(point + 1);
    const float side = main * slope;
    const float fraction = side - std::floor(side);
    const float weight = portable::exp(-(main * main + side * side) / (2 * sigma * sigma));
    line.offsets[2 * point] = main * main_step + static_cast<int>(std::floor(side)) * side_step;
    line.offsets[2 * point + 1] = line.offsets[2 * point] + side_step;
    line.weights[2 * point] = weight * (1 - fraction);
    line.weights[2 * point + 1] = weight * fraction;
    total += 2 * weight;
  }
  line.centre = 1 / total;
  for (float& weight : line.weights) weight /= total;
  return line;
}

}  // namespace

FloatPlane bordered(const FloatPlane& picture, int border) {
  FloatPlane wider(picture.width() + 2 * border, picture.height() + 2 * border, 0);
  for (int y = 0; y < picture.height(); ++y) std::copy_n(picture.row(y), picture.width(), &wider(border, border + y));
  return wider;
}

FloatPlane smooth_along_ridges(const FloatPlane& picture, const FloatPlane& cosine, const FloatPlane& sine,
                               float sigma) {
  constexpr int kReach = LineTaps::kReach;
  const FloatPlane padded = bordered(picture, kReach);
  std::array<LineTaps, kDirections> lines{};
  for (int i = 0; i < kDirections; ++i) lines[i] = line_taps(i * kDirectionStep, sigma, padded.stride());

  const auto nearest = [](float x, float y) {
    return rounded(angle_of({x, y}) / (2 * kDirectionStep)) & (kDirections - 1);
  };
  const Plane<int> directions = map_pixels(nearest, cosine, sine);
  FloatPlane smooth(picture.size());
  std::vector<const LineTaps*> row_lines(directions.width());
  for (int row = 0; row < directions.height(); ++row) {
    for (int cell = 0; cell < directions.width(); ++cell) row_lines[cell] = &lines[directions(cell, row)];
    HWY_DYNAMIC_DISPATCH(smooth_cell_row)
    (&padded(kReach, row * kCellPixels + kReach), padded.stride(), smooth.row(row * kCellPixels), smooth.stride(),
     row_lines.data(), directions.width());
  }
  return smooth;
}

}  // namespace ridgeq
#endif
