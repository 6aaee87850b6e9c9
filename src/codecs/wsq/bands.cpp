#include "codecs/wsq/bands.hpp"

#include <cstdlib>

namespace ridgeq::codecs::wsq {
namespace {

/// The depth of the subband that has this number.
int depth_of(int subband) { return subband < 4 ? 5 : subband < 51 ? 4 : 2; }

void split(Band& band, int& next_subband) {
  band.first_subband = next_subband;
  if (band.depth == depth_of(next_subband)) {
    ++next_subband;
    return;
  }
  band.quarters.resize(4);
  for (int i = 0; i < 4; ++i) {
    Band& quarter = band.quarters[i];
    quarter.mirrored_x = i % 2 == 1;
    quarter.mirrored_y = i / 2 == 1;
    // The low half gets the odd sample.
    quarter.width = (band.width + (quarter.mirrored_x == band.mirrored_x ? 1 : 0)) / 2;
    quarter.height = (band.height + (quarter.mirrored_y == band.mirrored_y ? 1 : 0)) / 2;
    quarter.depth = band.depth + 1;
    split(quarter, next_subband);
  }
}

void collect(const Band& band, std::vector<const Band*>& leaves) {
  if (band.quarters.empty()) leaves.push_back(&band);
  for (const Band& quarter : band.quarters) collect(quarter, leaves);
}

}  // namespace

Band band_tree(int width, int height) {
  Band image;
  image.width = width;
  image.height = height;
  int next_subband = 0;
  split(image, next_subband);
  return image;
}

std::vector<const Band*> subbands_of(const Band& band) {
  std::vector<const Band*> leaves;
  collect(band, leaves);
  return leaves;
}

Reflection reflect(int index, int length, bool high, bool even_filters) {
  if (index >= 0 && index < length / 2) return {index};
  // Positions are in samples of the whole band. Odd filters mirror about its end samples, even ones about its edges.
  const int end = even_filters ? length : length - 1;
  const int offset = even_filters || high ? 1 : 0;
  const bool antisymmetric = even_filters && high;
  int position = 2 * index + offset;
  float sign = 1;
  while (position < 0 || position > end) {
    position = position < 0 ? -position : 2 * end - position;
    if (antisymmetric) sign = -sign;
  }
  if (antisymmetric && position == end) return {0, 0};
  return {position / 2, sign};
}

}  // namespace ridgeq::codecs::wsq
