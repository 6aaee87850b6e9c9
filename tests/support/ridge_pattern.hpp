#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq::test {

/// Arcs of ridges 9 pixels apart, with a minutia at each of `spirals`, where the phase winds once around.
struct RidgePattern {
  struct Spiral {
    double x;
    double y;
    int winding;
  };

  /// One spiral near each point of a grid that covers the area, but for a margin.
  RidgePattern(unsigned seed, int width, int height, int spacing = 48) : centre_x(width / 2.0), centre_y(height * 1.4) {
    std::mt19937 random(seed);
    const auto jitter = [&] { return static_cast<int>(random() % (spacing / 2)) - spacing / 4; };
    for (int y = spacing; y <= height - spacing; y += spacing) {
      for (int x = spacing; x <= width - spacing; x += spacing) {
        spirals.push_back({x + jitter() + 0.25, y + jitter() + 0.25, (x + y) / spacing % 2 == 0 ? 1 : -1});
      }
    }
  }

  [[nodiscard]] std::uint8_t operator()(double x, double y) const {
    double re = 1;
    double im = 0;
    for (const Spiral& spiral : spirals) {  // Multiplying adds the angles, with one arc tangent for all.
      const double dx = (x - spiral.x) / 256;
      const double dy = (y - spiral.y) / 256 * spiral.winding;
      const double next = re * dx - im * dy;
      im = re * dy + im * dx;
      re = next;
    }
    const double phase = 2 * std::numbers::pi / 9 * std::hypot(x - centre_x, y - centre_y) + std::atan2(im, re);
    return static_cast<std::uint8_t>(std::lround(128 + 100 * std::cos(phase)));
  }

  double centre_x;
  double centre_y;
  std::vector<Spiral> spirals;
};

template <typename Pattern>
Plane<std::uint8_t> render(int width, int height, const Pattern& pattern) {
  Plane<std::uint8_t> image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image(x, y) = pattern(x, y);
  }
  return image;
}

}  // namespace ridgeq::test
