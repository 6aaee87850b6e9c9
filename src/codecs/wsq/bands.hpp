#pragma once

#include <vector>

namespace ridgeq::codecs::wsq {

/// A node of the wavelet packet tree: the image, a subband, or a stage between them.
struct Band {
  int width = 0;
  int height = 0;
  int depth = 0;
  int first_subband = 0;  ///< Of those below it. A leaf has just that one.

  /// Filtering a high band mirrors its spectrum, so its high half comes first.
  bool mirrored_x = false;
  bool mirrored_y = false;

  std::vector<Band> quarters;  ///< In the file's order. None for a subband.

  [[nodiscard]] std::size_t samples() const { return std::size_t{1} * width * height; }

  /// The place of a quarter by frequency, which is `high_x + 2 * high_y`, from its place in the file; and the reverse.
  [[nodiscard]] int frequency_of(int place) const { return place ^ (mirrored_x ? 1 : 0) ^ (mirrored_y ? 2 : 0); }

  [[nodiscard]] const Band& quarter(int frequency) const { return quarters[frequency_of(frequency)]; }
};

/// The standard decomposition of an image.
Band band_tree(int width, int height);

/// The leaves below `band`, in the file's order.
std::vector<const Band*> subbands_of(const Band& band);

/// A sample of a band's low or high half that stands in for one past its ends.
struct Reflection {
  int index = 0;
  float sign = 1;
};

/// Symmetric extension of a half of `length` samples in all, for filters of odd or even length.
Reflection reflect(int index, int length, bool high, bool even_filters);

}  // namespace ridgeq::codecs::wsq
