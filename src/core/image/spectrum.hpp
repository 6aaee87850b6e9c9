#pragma once

#include "core/image/plane.hpp"

namespace ridgeq {

/// The low frequencies of square windows under a Hann taper. So few are wanted that sums beat a fast transform.
class PowerSpectrum {
 public:
  /// For windows of `side` pixels, a multiple of 8, up to `reach` cycles a window along either axis.
  PowerSpectrum(int side, int reach);

  /// Of the window without its mean.
  void measure(GreyView window);

  [[nodiscard]] float operator()(int u, int v) const;

 private:
  int half_;            ///< Of each row of the planes: first come cosines, and then sines.
  FloatPlane waves_;    ///< A row for each pixel, with the tapered waves' values there.
  FloatPlane samples_;  ///< The window.
  FloatPlane rows_;     ///< Each of its rows, transformed.
  FloatPlane sums_;     ///< Those, summed under each wave.
};

}  // namespace ridgeq
