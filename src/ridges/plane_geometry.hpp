#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ridgeq::ridges {

constexpr float kPi = std::numbers::pi_v<float>;

/// A point, a vector or a complex number; y grows downwards. Unlike std::complex's, its product has no slow path.
struct Vector {
  float x = 0;
  float y = 0;

  Vector& operator+=(Vector other) { return *this = {x + other.x, y + other.y}; }
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
inline Vector operator*(float scale, Vector a) { return {scale * a.x, scale * a.y}; }
/// Turns and scales `b` by `a`.
inline Vector operator*(Vector a, Vector b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
inline Vector conjugate(Vector a) { return {a.x, -a.y}; }
inline float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
inline float squared(Vector a) { return dot(a, a); }
inline float length(Vector a) { return std::sqrt(squared(a)); }
inline Vector unit(Vector a) { return 1 / (length(a) + 1e-12F) * a; }

/// 0 up to `low`, 1 from `high` on, and straight between.
inline float ramp(float value, float low, float high) { return std::clamp((value - low) / (high - low), 0.0F, 1.0F); }

/// To the nearest whole number, for values above -4096, without lround's call.
inline int rounded(float value) { return static_cast<int>(value + 4096.5F) - 4096; }

/// The angle of a vector, within 0.002 of a radian, at a fraction of atan2's cost.
inline float angle_of(Vector a) {
  const float across = std::abs(a.x);
  const float down = std::abs(a.y);
  const float ratio = (down - across) / (down + across + 1e-30F);
  const float square = ratio * ratio;
  const float in_quadrant = kPi / 4 + ratio * (0.9953F + square * (-0.2887F + square * 0.0788F));
  return std::copysign(kPi / 2 - std::copysign(kPi / 2 - in_quadrant, a.x), a.y);
}

}  // namespace ridgeq::ridges
