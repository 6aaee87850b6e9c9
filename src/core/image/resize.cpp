#include "core/image/resize.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/resize.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

template <typename T>
HWY_INLINE void resample(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows, Plane<T>& result) {
  FloatPlane mixed(source.width, 1);
  float* HWY_RESTRICT line = mixed.row(0);
  for (int y = 0; y < result.height(); ++y) {
    std::fill_n(line, source.width, 0.0F);
    for (int tap = 0; tap < rows.weights.height(); ++tap) {
      const std::uint8_t* HWY_RESTRICT row = source.row(rows.first(y, 0) + tap);
      const float weight = rows.weights(y, tap);
      for (int x = 0; x < source.width; ++x) line[x] += weight * row[x];
    }
    for (int x = 0; x < result.width(); x += kLanes) {
      const Ints first = hn::Load(kInts, &columns.first(x, 0));
      Floats sum = all(0);
      for (int tap = 0; tap < columns.weights.height(); ++tap)
        sum += load(&columns.weights(x, tap)) * hn::GatherIndex(kFloats, line + tap, first);
      store_as(sum, &result(x, y));
    }
  }
}

void resample_to_floats(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows,
                        FloatPlane& result) {
  resample(source, columns, rows, result);
}

void resample_to_bytes(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows, GreyPlane& result) {
  resample(source, columns, rows, result);
}

void halve_row(const std::uint8_t* HWY_RESTRICT upper, const std::uint8_t* HWY_RESTRICT lower,
               std::uint8_t* HWY_RESTRICT out, std::ptrdiff_t width) {
  for (std::ptrdiff_t x = 0; x < width; ++x)
    out[x] = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) >> 2;
}

void mix_rows(const float* from, const float* to, float share, float* out, int width) {
  for (int x = 0; x < width; x += kLanes) store(load(from + x) + (load(to + x) - load(from + x)) * all(share), out + x);
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {
namespace {

HWY_EXPORT(resample_to_floats);
HWY_EXPORT(resample_to_bytes);
HWY_EXPORT(halve_row);
HWY_EXPORT(mix_rows);

/// Result `i` takes `weight(i, tap)` of source sample `start(i) + tap`. Samples beyond the ends stand for the ends.
template <typename Start, typename Weight>
ResamplingAxis axis_of(int size, int count, int taps, const Start& start, const Weight& weight) {
  const int kept = std::min(taps, size);
  ResamplingAxis axis{{count, 1, 0}, {count, kept, 0}};
  for (int i = 0; i < count; ++i) {
    const int first = axis.first(i, 0) = std::clamp(start(i), 0, size - kept);
    for (int tap = 0; tap < taps; ++tap)
      axis.weights(i, std::clamp(start(i) + tap, 0, size - 1) - first) += weight(i, tap);
  }
  return axis;
}

float share_of_step(int step, int factor) { return (static_cast<float>(step) + 0.5F) / static_cast<float>(factor); }

template <int kFactor>
void enlarge_row(const float* HWY_RESTRICT samples, int width, float* HWY_RESTRICT out) {
  out = std::fill_n(out, kFactor / 2, samples[0]);
  for (int x = 0; x + 1 < width; ++x, out += kFactor) {
    for (int step = 0; step < kFactor; ++step)
      out[step] = mix(samples[x], samples[x + 1], share_of_step(step, kFactor));
  }
  std::fill_n(out, kFactor / 2, samples[width - 1]);
}

}  // namespace

ResamplingAxis ResamplingAxis::cubic(std::span<const float> positions, int size) {
  const auto start = [&](int i) { return static_cast<int>(std::floor(positions[i])) - 1; };
  return axis_of(size, static_cast<int>(positions.size()), 4, start, [&](int i, int tap) {
    return cubic_weight(std::abs(positions[i] - static_cast<float>(start(i) + tap)));
  });
}

// Lengths are in units of which a source sample has `count`, and a result `size`.
ResamplingAxis ResamplingAxis::area(int size, int count) {
  const auto start = [&](std::int64_t i) { return static_cast<int>(i * size / count); };
  int taps = 1;
  for (std::int64_t i = 0; i < count; ++i)
    taps = std::max(taps, static_cast<int>(((i + 1) * size - 1) / count) - start(i) + 1);
  return axis_of(size, count, taps, start, [&](std::int64_t i, int tap) {
    const std::int64_t from = std::int64_t{start(i) + tap} * count;
    const std::int64_t overlap = std::min(from + count, (i + 1) * size) - std::max(from, i * size);
    return std::max(static_cast<float>(overlap), 0.0F) / static_cast<float>(size);
  });
}

template <>
FloatPlane resampled(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows) {
  FloatPlane result(columns.first.width(), rows.first.width());
  HWY_DYNAMIC_DISPATCH(resample_to_floats)(source, columns, rows, result);
  return result;
}

template <>
GreyPlane resampled(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows) {
  GreyPlane result(columns.first.width(), rows.first.width());
  HWY_DYNAMIC_DISPATCH(resample_to_bytes)(source, columns, rows, result);
  return result;
}

GreyPlane resized(GreyView source, Size size) {
  if (size == source.size()) return GreyPlane(source);
  if (size * 2 == source.size()) return halved(source);
  const auto axis = [](int from, int to) {
    const float step = static_cast<float>(from) / static_cast<float>(to);
    if (step > kAliasingStep) return ResamplingAxis::area(from, to);
    std::vector<float> positions(to);
    for (int i = 0; i < to; ++i) positions[i] = (static_cast<float>(i) + 0.5F) * step - 0.5F;
    return ResamplingAxis::cubic(positions, from);
  };
  return resampled<std::uint8_t>(source, axis(source.width, size.width), axis(source.height, size.height));
}

GreyPlane halved(GreyView source) {
  GreyPlane half(source.size() / 2);
  for (int y = 0; y < half.height(); ++y)
    HWY_DYNAMIC_DISPATCH(halve_row)(source.row(2 * y), source.row(2 * y + 1), half.row(y), half.width());
  return half;
}

void for_each_enlarged_row(const FloatPlane& plane, int factor, const std::function<void(int, const float*)>& take) {
  if (plane.empty()) return;
  FloatPlane lines(plane.width() * factor, 3, 0);  // Two of the plane's rows in turn, and the row between them.
  const auto enlarge = [&](int y) {
    (factor == 4 ? enlarge_row<4> : enlarge_row<8>)(plane.row(y), plane.width(), lines.row(y % 2));
  };
  enlarge(0);
  int y = 0;
  for (; y < factor / 2; ++y) take(y, lines.row(0));
  for (int row = 1; row < plane.height(); ++row) {
    enlarge(row);
    for (int step = 0; step < factor; ++step) {
      HWY_DYNAMIC_DISPATCH(mix_rows)
      (lines.row(1 - row % 2), lines.row(row % 2), share_of_step(step, factor), lines.row(2), lines.width());
      take(y++, lines.row(2));
    }
  }
  for (; y < plane.height() * factor; ++y) take(y, lines.row(1 - plane.height() % 2));
}

}  // namespace ridgeq
#endif
