#pragma once

#include <array>

#include "core/image/plane.hpp"

namespace ridgeq::measures::brisque {

/// Sums over values, those below zero apart from those above.
struct Moments {
  double magnitudes = 0;
  double left_squares = 0;
  double right_squares = 0;
  double left_count = 0;
  double right_count = 0;
};

/// Of (luminance - local mean) / (local deviation + 1), then of its products with four neighbours.
std::array<Moments, 5> moments_of(GreyView picture);

}  // namespace ridgeq::measures::brisque
