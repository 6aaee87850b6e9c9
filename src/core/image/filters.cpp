#include "core/image/filters.hpp"

#include <numeric>
#include <span>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

/// Filters down the columns and then along the rows. `fold(sum, distance, a, b)` takes in the two samples at a
/// distance, and `start(centre)` gives the first sum.
template <typename Tag, typename T, typename Start, typename Fold>
HWY_INLINE Plane<T> separable(Tag tag, const Plane<T>& source, int radius, const Start& start, const Fold& fold) {
  constexpr int kStep = hn::MaxLanes(Tag());
  const auto [width, height] = source.size();
  Plane<T> result(source.size());
  if (source.empty()) return result;
  Plane<hn::TFromD<Tag>> padded(width + 2 * radius + kStep, 1, 0);
  auto* line = padded.row(0) + radius;
  std::vector<const T*> rows(2 * radius + 1);
  for (int y = 0; y < height; ++y) {
    for (int i = -radius; i <= radius; ++i) rows[radius + i] = source.row(std::clamp(y + i, 0, height - 1));
    for (int x = 0; x < width; x += kStep) {
      auto sum = start(load_as(tag, rows[radius] + x));
      for (int i = 1; i <= radius; ++i)
        sum = fold(sum, i, load_as(tag, rows[radius - i] + x), load_as(tag, rows[radius + i] + x));
      hn::StoreU(sum, tag, line + x);
    }
    std::fill_n(line - radius, radius, line[0]);
    std::fill_n(line + width, radius + kStep, line[width - 1]);
    T* out = result.row(y);
    for (int x = 0; x < width; x += kStep) {
      auto sum = start(hn::LoadU(tag, line + x));
      for (int i = 1; i <= radius; ++i) sum = fold(sum, i, hn::LoadU(tag, line + x - i), hn::LoadU(tag, line + x + i));
      store_as(sum, out + x);
    }
  }
  return result;
}

/// `taps` run from the centre outwards.
template <typename T>
HWY_INLINE Plane<T> convolve(const Plane<T>& source, std::span<const float> taps) {
  return separable(
      kFloats, source, static_cast<int>(taps.size()) - 1,
      [taps](Floats centre) HWY_ATTR { return centre * all(taps[0]); },
      [taps](Floats sum, int i, Floats a, Floats b) HWY_ATTR { return sum + (a + b) * all(taps[i]); });
}

template <typename T>
HWY_INLINE Plane<T> extreme(const Plane<T>& source, int radius, bool greatest) {
  const hn::ScalableTag<T> tag;
  using V = hn::Vec<decltype(tag)>;
  const auto start = [](V centre) HWY_ATTR { return centre; };
  const auto raise = [](V sum, int, V a, V b) HWY_ATTR { return hn::Max(sum, hn::Max(a, b)); };
  const auto lower = [](V sum, int, V a, V b) HWY_ATTR { return hn::Min(sum, hn::Min(a, b)); };
  return greatest ? separable(tag, source, radius, start, raise) : separable(tag, source, radius, start, lower);
}

FloatPlane convolve_floats(const FloatPlane& source, std::span<const float> taps) { return convolve(source, taps); }
GreyPlane convolve_bytes(const GreyPlane& source, std::span<const float> taps) { return convolve(source, taps); }
FloatPlane extreme_floats(const FloatPlane& source, int radius, bool greatest) {
  return extreme(source, radius, greatest);
}
GreyPlane extreme_bytes(const GreyPlane& source, int radius, bool greatest) {
  return extreme(source, radius, greatest);
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {
namespace {

HWY_EXPORT(convolve_floats);
HWY_EXPORT(convolve_bytes);
HWY_EXPORT(extreme_floats);
HWY_EXPORT(extreme_bytes);

std::vector<float> gaussian_taps(float sigma, int radius) {
  std::vector<float> taps(1 + (radius > 0 ? radius : rounded(2.5F * sigma)));
  for (std::size_t i = 0; i < taps.size(); ++i)
    taps[i] = portable::exp(-static_cast<float>(i * i) / (2 * sigma * sigma));
  const float total = 2 * std::accumulate(taps.begin(), taps.end(), 0.0F) - taps[0];
  for (float& tap : taps) tap /= total;
  return taps;
}

std::uint8_t median_of(std::uint8_t a, std::uint8_t b, std::uint8_t c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

}  // namespace

FloatPlane gaussian_blur(const FloatPlane& plane, float sigma, int radius) {
  return HWY_DYNAMIC_DISPATCH(convolve_floats)(plane, gaussian_taps(sigma, radius));
}

GreyPlane gaussian_blur(const GreyPlane& plane, float sigma, int radius) {
  return HWY_DYNAMIC_DISPATCH(convolve_bytes)(plane, gaussian_taps(sigma, radius));
}

GreyPlane box_blur(const GreyPlane& plane, int radius) {
  return HWY_DYNAMIC_DISPATCH(convolve_bytes)(plane, std::vector(radius + 1, 1 / static_cast<float>(2 * radius + 1)));
}

FloatPlane dilated(const FloatPlane& plane, int radius) {
  return HWY_DYNAMIC_DISPATCH(extreme_floats)(plane, radius, true);
}
GreyPlane dilated(const GreyPlane& plane, int radius) {
  return HWY_DYNAMIC_DISPATCH(extreme_bytes)(plane, radius, true);
}
FloatPlane eroded(const FloatPlane& plane, int radius) {
  return HWY_DYNAMIC_DISPATCH(extreme_floats)(plane, radius, false);
}
GreyPlane eroded(const GreyPlane& plane, int radius) {
  return HWY_DYNAMIC_DISPATCH(extreme_bytes)(plane, radius, false);
}

GreyPlane absolute_detail(const GreyPlane& plane, int radius) {
  const auto apart = [](std::uint8_t a, std::uint8_t b) -> std::uint8_t { return std::max(a, b) - std::min(a, b); };
  return map_pixels(apart, plane, box_blur(plane, radius));
}

// With each column of the window sorted, the median of nine is that of three.
GreyPlane median_3x3(const GreyPlane& plane) {
  const int width = plane.width(), height = plane.height();
  GreyPlane result(plane.size());
  for (int y = 0; y < height; ++y) {
    const auto column = [&](int x) {
      const std::uint8_t a = plane(x, std::max(y - 1, 0)), b = plane(x, y), c = plane(x, std::min(y + 1, height - 1));
      return std::array{std::min({a, b, c}), median_of(a, b, c), std::max({a, b, c})};
    };
    std::array left = column(0), middle = left;
    for (int x = 0; x < width; ++x) {
      const std::array right = column(std::min(x + 1, width - 1));
      result(x, y) = median_of(std::max({left[0], middle[0], right[0]}), median_of(left[1], middle[1], right[1]),
                               std::min({left[2], middle[2], right[2]}));
      left = middle;
      middle = right;
    }
  }
  return result;
}

}  // namespace ridgeq
#endif
