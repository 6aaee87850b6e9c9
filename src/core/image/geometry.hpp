#pragma once

// Pixel centres lie on whole numbers, and y grows downwards.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/portable_math.hpp"

namespace ridgeq {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// 0 up to `low`, 1 from `high` on, and straight between.
inline float ramp(float value, float low, float high) {
  return std::min(std::max((value - low) / (high - low), 0.0F), 1.0F);
}

inline float mix(float from, float to, float share) { return from + (to - from) * share; }

/// To the nearest whole number, for values above -4096, without lround's call.
inline int rounded(float value) { return static_cast<int>(value + 4096.5F) - 4096; }

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] int area() const { return width * height; }
  bool operator==(const Size&) const = default;
};

inline Size operator*(Size size, int factor) { return {size.width * factor, size.height * factor}; }
inline Size operator/(Size size, int divisor) { return {size.width / divisor, size.height / divisor}; }

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] Size size() const { return {width, height}; }
  bool operator==(const Box&) const = default;
};

/// The part of `box` that lies in a picture of `size`.
inline Box clipped(const Box& box, Size size) {
  const int x = std::max(box.x, 0);
  const int y = std::max(box.y, 0);
  return {x, y, std::max(std::min(box.x + box.width, size.width) - x, 0),
          std::max(std::min(box.y + box.height, size.height) - y, 0)};
}

/// A point, a vector or a complex number. Unlike std::complex's, its product has no slow path.
struct Vector {
  float x = 0;
  float y = 0;

  Vector& operator+=(Vector other) { return *this = {x + other.x, y + other.y}; }
  bool operator==(const Vector&) const = default;
};

inline Vector position(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
inline Vector operator-(Vector a) { return {-a.x, -a.y}; }
inline Vector operator*(float scale, Vector a) { return {scale * a.x, scale * a.y}; }
inline Vector operator/(Vector a, float divisor) { return {a.x / divisor, a.y / divisor}; }

/// Turns and scales `b` by `a`.
inline Vector operator*(Vector a, Vector b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

inline Vector conjugate(Vector a) { return {a.x, -a.y}; }
/// A quarter turn clockwise, as displayed.
inline Vector right_of(Vector a) { return {-a.y, a.x}; }
inline float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
inline float squared(Vector a) { return dot(a, a); }
inline float length(Vector a) { return std::sqrt(squared(a)); }
inline Vector unit(Vector a) { return 1 / (length(a) + 1e-12F) * a; }

/// The unit vector at an angle from +x towards +y.
inline Vector unit_at(float radians) { return {portable::cos(radians), portable::sin(radians)}; }

/// The angle of a vector, within 0.002 of a radian, at a fraction of atan2's cost.
inline float angle_of(Vector a) {
  const float across = std::abs(a.x);
  const float down = std::abs(a.y);
  const float ratio = (down - across) / (down + across + 1e-30F);
  const float square = ratio * ratio;
  const float in_quadrant = kPi / 4 + ratio * (0.9953F + square * (-0.2887F + square * 0.0788F));
  return std::copysign(kPi / 2 - std::copysign(kPi / 2 - in_quadrant, a.x), a.y);
}

/// A map from one picture's pixels to another's.
struct Affine {
  Vector origin;
  Vector right{1, 0};  ///< The step from one column to the next.
  Vector down{0, 1};

  /// From pixels to those of the same picture at `x` times the width and `y` times the height.
  static Affine rescaling(float x, float y) { return {{(x - 1) / 2, (y - 1) / 2}, {x, 0}, {0, y}}; }

  /// From the pixels of a picture at one size to those at another.
  static Affine between(Size from, Size to) {
    return rescaling(static_cast<float>(to.width) / from.width, static_cast<float>(to.height) / from.height);
  }

  [[nodiscard]] Vector step(Vector offset) const { return offset.x * right + offset.y * down; }
  Vector operator()(Vector point) const { return origin + step(point); }
  /// First `inner`, and then this.
  Affine operator*(const Affine& inner) const { return {(*this)(inner.origin), step(inner.right), step(inner.down)}; }

  [[nodiscard]] float scale() const { return std::sqrt(std::abs(cross(right, down))); }
  [[nodiscard]] Affine inverse() const {
    const float area = cross(right, down);
    const Affine linear{{}, Vector{down.y, -right.y} / area, Vector{-down.x, right.x} / area};
    return {-linear(origin), linear.right, linear.down};
  }
};

}  // namespace ridgeq
