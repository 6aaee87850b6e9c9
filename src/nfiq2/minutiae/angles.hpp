#pragma once

// NFIQ 2's integer trigonometry. Angles are in 1/256 of a turn.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace ridgeq::minutiae {

/// 127 times the sine, rounded, except that entry 5 is 15 for 16, as in NFIQ 2.
inline constexpr std::array<std::int8_t, 256> kSines = [] {
  constexpr std::array<std::int8_t, 65> kQuarter = {
      0,   3,   6,   9,   12,  15,  19,  22,  25,  28,  31,  34,  37,  40,  43,  46,  49,  51,  54,  57,  60,  63,
      65,  68,  71,  73,  76,  78,  81,  83,  85,  88,  90,  92,  94,  96,  98,  100, 102, 104, 106, 107, 109, 111,
      112, 113, 115, 116, 117, 118, 120, 121, 122, 122, 123, 124, 125, 125, 126, 126, 126, 127, 127, 127, 127};
  std::array<std::int8_t, 256> sines{};
  for (int angle = 0; angle < 128; ++angle) {
    sines[angle] = kQuarter[std::min(angle, 128 - angle)];
    sines[angle + 128] = static_cast<std::int8_t>(-sines[angle]);
  }
  return sines;
}();

/// The arc tangent of index / 96.
inline constexpr std::array<std::uint8_t, 97> kArcTangents = [] {
  std::array<std::uint8_t, 97> angles{};
  for (const int step : {1,  3,  5,  8,  10, 12, 15, 17, 20, 22, 25, 27, 30, 33, 35, 38,
                         41, 43, 46, 49, 52, 55, 59, 62, 65, 69, 72, 76, 80, 84, 88, 93}) {
    for (int ratio = step; ratio <= 96; ++ratio) ++angles[ratio];
  }
  return angles;
}();

constexpr std::int8_t sine(int angle) { return kSines[angle & 255]; }
constexpr std::int8_t cosine(int angle) { return sine(angle + 64); }

/// The angle of u + iv, from 0 to 255; 0 for no vector.
inline int angle_of(int u, int v) {
  const int across = std::abs(u);
  const int down = std::abs(v);
  const int in_octant = kArcTangents[96 * std::min(across, down) / std::max({across, down, 1})];
  const int in_quadrant = across < down ? 64 - in_octant : in_octant;
  const int in_half = u < 0 ? 128 - in_quadrant : in_quadrant;
  return (v < 0 ? -in_half : in_half) & 255;
}

}  // namespace ridgeq::minutiae
