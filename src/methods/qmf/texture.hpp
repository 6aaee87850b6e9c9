#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "methods/qmf/region.hpp"

/// Histograms of local patterns, over a region's pixels. Each has a file of its name.
namespace ridgeq::measures::qmf {

using Histogram = std::vector<double>;

struct Step {
  int x;
  int y;
};

/// A pixel's neighbours, anticlockwise from the right. Bit k of a pattern belongs to neighbour k.
inline constexpr std::array<Step, 8> kRing = {{{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// 256 bins: which neighbours are at least as light as the pixel (Ojala et al. 2002).
Histogram lbp(const InkedRegion& region);

/// 38 magnitudes that a turn by 45 degrees leaves alone, from the shares of `lbp` (Ahonen et al. 2009): 5 for the
/// uniform patterns of each of 1 to 7 ones, then the shares of no ones, of all ones, and of the other patterns.
std::vector<double> lbp_fourier(const Histogram& lbp);

/// 256 bins: which neighbours are at least as light as the median of the nine (Hafiane et al. 2007).
Histogram median_lbp(const InkedRegion& region);

/// 16 bins: which of two opposite pairs of patches, on two rings, is the less alike (Wolf et al. 2008).
Histogram four_patch_lbp(const InkedRegion& region);

/// 512 bins: the signs (bits 0 to 3) and sizes (4 to 7) of the steps to four neighbours, and whether the pixel is light
/// (Guo et al. 2010).
Histogram completed_lbp(const InkedRegion& region);

/// 81 bins: whether each of four neighbours is darker, equal or lighter, as digits in base 3 (Hafiane and Zavidovique
/// 2006).
Histogram relational_string(const InkedRegion& region);

/// Haralick's statistics of a grey level co-occurrence matrix.
struct Haralick {
  double energy = 0;   ///< The angular second moment.
  double entropy = 0;  ///< In bits.
  double moment = 0;   ///< The inverse difference moment.
  double correlation = 0;
};

inline constexpr int kGlcmLevels = 8;

/// For the first four of kRing.
std::array<Haralick, 4> glcm(const InkedRegion& region);

/// The mean of the four statistics in the four directions, each scaled so that 1 is the most orderly.
double orderliness(const std::array<Haralick, 4>& statistics);

/// In a histogram of 256 bins, the share of uniform patterns: those whose ones are side by side on the ring.
double uniform_share(const Histogram& patterns);

/// Counts the codes that `code_row(first pixel, stride, width, codes)` gives. It may write a vector past the width.
template <typename Code, typename CodeRow>
Histogram count_codes(const InkedRegion& region, std::size_t bins, const CodeRow& code_row) {
  const GreyView pixels = region.pixels();
  Plane<Code> codes(pixels.width, 1);
  // Neighbours often share a code, and would wait for each other on one counter.
  std::vector<std::array<std::uint32_t, 2>> counts(bins);
  for (const Box& run : region.runs()) {
    for (int y = run.y; y < run.y + run.height; ++y) {
      Code* row = codes.row(0);
      code_row(&pixels(run.x, y), pixels.stride, run.width, row);
      for (int x = 0; x < run.width; ++x) ++counts[row[x]][x & 1];
    }
  }
  Histogram histogram;
  for (const auto& [even, odd] : counts) histogram.push_back(even + odd);
  return histogram;
}

}  // namespace ridgeq::measures::qmf
