#pragma once

#include <cmath>
#include <cstdint>

#include "core/image/plane.hpp"

namespace ridgeq::measures::iso {

/// Sums over a block of at most 32 by 32 pixels. Gradients are doubled, and use only the block's own pixels.
struct BlockSums {
  std::int32_t pixels = 0;
  std::int32_t sum = 0;
  std::int32_t squares = 0;
  std::int32_t xx = 0;
  std::int32_t yy = 0;
  std::int32_t xy = 0;

  /// The sum of the gradient covariance's eigenvalues.
  [[nodiscard]] double energy() const { return static_cast<double>(xx) + yy; }

  /// Their difference.
  [[nodiscard]] double anisotropy() const {
    const double difference = static_cast<double>(xx) - yy;
    return std::sqrt(difference * difference + 4.0 * xy * xy);
  }

  /// From 0, where no direction stands out or there is no gradient, to 1.
  [[nodiscard]] double certainty() const {
    return energy() > 0 ? 1 - (energy() - anisotropy()) / (energy() + anisotropy()) : 0;
  }
};

/// Reads, and ignores, a pixel before each row and up to a vector after it.
BlockSums block_sums(GreyView block);

/// The sum of `count` pixels. Reads up to a vector after them.
std::int64_t sum_of_pixels(const std::uint8_t* pixels, int count);

}  // namespace ridgeq::measures::iso
