#pragma once

#include <array>
#include <cstdlib>

#include "core/image/plane.hpp"
#include "nfiq2/measures/runs.hpp"

namespace ridgeq::measures::iso {

// The two Gaussian blurs of the region of interest, in OpenCV's fixed point. The kernels run from the centre outwards
// and sum to 256. Both functions may write up to 31 pixels beyond each row of `blurred`.

inline constexpr int kNarrowReach = 18;
inline constexpr std::array<int, kNarrowReach + 1> kNarrowKernel = {16, 15, 15, 15, 13, 11, 11, 8, 8, 6,
                                                                    5,  3,  3,  2,  2,  1,  1,  0, 1};
inline constexpr int kWideReach = 39;
inline constexpr std::array<int, kWideReach + 1> kWideKernel = {8, 7, 7, 7, 7, 7, 7, 6, 6, 6, 6, 5, 5, 5,
                                                                5, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 2, 1,
                                                                1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1};

/// The minimum of each 5 by 5 square, blurred with the narrow kernel. Reads up to a vector beyond each row.
void erode_and_blur(GreyView print, View<std::uint8_t> blurred);

/// Blurs an image that is 255 in `light` and 0 elsewhere. `light` has a margin of kWideReach on the left and right.
void wide_blur(const Runs& light, View<std::uint8_t> blurred);

/// Where an index outside 0..count-1 reads: edges mirror without repeating their pixel.
inline int mirrored(int index, int count) {
  if (count == 1) return 0;
  while (index < 0 || index >= count) index = index < 0 ? -index : 2 * (count - 1) - index;
  return index;
}

/// Fills `margin` samples before and after each row.
template <typename T>
void mirror_into_margins(View<T> image, int margin) {
  const int last = image.width - 1;
  for (int y = 0; y < image.height; ++y) {
    T* row = image.row(y);
    // Going outwards, a narrow row mirrors again from the margin that is already filled.
    for (int k = 1; k <= margin; ++k) {
      row[-k] = row[last > 0 ? k : 0];
      row[last + k] = row[last > 0 ? last - k : 0];
    }
  }
}

}  // namespace ridgeq::measures::iso
