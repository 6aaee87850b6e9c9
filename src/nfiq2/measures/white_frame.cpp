#include "nfiq2/measures/white_frame.hpp"

#include <numeric>
#include <utility>

namespace ridgeq {
namespace {

constexpr std::int64_t kLightestInkedMean = 250;

/// Columns are summed this many at a time: a fixed count, which compilers turn into vector code.
constexpr int kBand = 16;

/// The first index for which `inked` holds, and the length up to the last. Only the frame is looked at.
template <typename Inked>
std::pair<int, int> inked_span(int count, Inked inked) {
  int first = 0;
  while (first < count && !inked(first)) ++first;
  if (first == count) return {0, 0};
  int last = count - 1;
  while (!inked(last)) --last;
  return {first, last - first + 1};
}

std::int64_t row_sum(const std::uint8_t* row, int width) {
  std::int64_t sum = 0;
  int x = 0;
  for (; x + kBand <= width; x += kBand) {
    std::uint16_t band = 0;
    for (int k = 0; k < kBand; ++k) band += row[x + k];
    sum += band;
  }
  return std::accumulate(row + x, row + width, sum);
}

/// Sums of columns, worked out a band at a time when first asked for.
class ColumnSums {
 public:
  explicit ColumnSums(GreyView print) : print_(print) {}

  std::int64_t operator()(int x) {
    if (print_.width < kBand) {
      std::int64_t sum = 0;
      for (int y = 0; y < print_.height; ++y) sum += print_(x, y);
      return sum;
    }
    const int first = std::min(x / kBand * kBand, print_.width - kBand);
    if (first != first_) sum_band(first);
    return sums_[x - first];
  }

 private:
  void sum_band(int first) {
    constexpr int kRowsThatFit16Bits = 256;
    first_ = first;
    sums_ = {};
    for (int top = 0; top < print_.height; top += kRowsThatFit16Bits) {
      std::uint16_t part[kBand] = {};
      for (int y = top; y < std::min(top + kRowsThatFit16Bits, print_.height); ++y) {
        const std::uint8_t* pixels = print_.row(y) + first;
        for (int k = 0; k < kBand; ++k) part[k] += pixels[k];
      }
      for (int k = 0; k < kBand; ++k) sums_[k] += part[k];
    }
  }

  GreyView print_;
  int first_ = -1;
  std::array<std::int64_t, kBand> sums_{};
};

}  // namespace

Box inside_white_frame(GreyView print) {
  ColumnSums column_sum(print);
  const auto [top, height] = inked_span(
      print.height, [&](int y) { return row_sum(print.row(y), print.width) <= kLightestInkedMean * print.width; });
  const auto [left, width] =
      inked_span(print.width, [&](int x) { return column_sum(x) <= kLightestInkedMean * print.height; });
  return {left, top, width, height};
}

}  // namespace ridgeq
