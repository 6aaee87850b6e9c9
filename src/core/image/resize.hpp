#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq {

/// Above this many source pixels to one sample, interpolation aliases visibly.
inline constexpr float kAliasingStep = 1.4F;

/// The weight of a sample at a distance of up to 2, in Keys's cubic interpolation (1981). His parameter is -0.75 here,
/// which keeps more of the finest ridges than the usual -0.5.
inline float cubic_weight(float distance) {
  return distance < 1 ? (1.25F * distance - 2.25F) * distance * distance + 1
                      : ((3.75F - 0.75F * distance) * distance - 6) * distance + 3;
}

/// How each column of a resampled picture, or each row, is mixed from the source's.
struct ResamplingAxis {
  /// Interpolates a source of `size` at these positions.
  static ResamplingAxis cubic(std::span<const float> positions, int size);
  /// Averages a source of `size` over `count` equal parts.
  static ResamplingAxis area(int size, int count);

  Plane<std::int32_t> first;  ///< One row, of the first source sample of each.
  FloatPlane weights;         ///< A row for that sample, and for each of those that follow it.
};

/// `T` is float or std::uint8_t.
template <typename T>
Plane<T> resampled(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows);
template <>
FloatPlane resampled(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows);
template <>
GreyPlane resampled(GreyView source, const ResamplingAxis& columns, const ResamplingAxis& rows);

/// Averaged where it shrinks enough to alias, and else interpolated.
GreyPlane resized(GreyView source, Size size);

/// The mean of each 2 by 2 pixels. An odd last row or column is dropped.
GreyPlane halved(GreyView source);

/// Gives `take` each row of `plane` at `factor` times the size, interpolated linearly. The factor is 4 or 8.
void for_each_enlarged_row(const FloatPlane& plane, int factor,
                           const std::function<void(int y, const float* row)>& take);

}  // namespace ridgeq
