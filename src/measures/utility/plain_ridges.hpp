#pragma once

#include "image/plane.hpp"

namespace ridgeq::measures::utility {

/// The ridges in the middle of a picture that was not enhanced. Enhancement makes even noise look ridged.
struct PlainRidges {
  float coherence = 0;  ///< The mean share of the gradients that run one way.
  float faint = 0;      ///< The share of the area where ridges begin to show.
  float clear = 0;      ///< The share where they are plain to see.
  float depth = 0;      ///< Their amplitude, in per cent of the skin's grey.
  float steepness = 0;  ///< Of the gradients, against the contrast.
};

PlainRidges plain_ridges(GreyView picture);

}  // namespace ridgeq::measures::utility
