#include <algorithm>
#include <cmath>

#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/groups.hpp"

namespace ridgeq::measures::iso {

Refusal minutiae_quality(Analysis& print, Values& values) {
  const std::vector<minutiae::Minutia> points = print.minutiae();
  if (points.empty()) return Refusal::few_minutiae;
  const GreyView pixels = print.pixels();
  const auto cut_off = [&pixels](int x, int y) {
    return Box{x, y, std::min(kBlockSize, pixels.width - x), std::min(kBlockSize, pixels.height - y)};
  };
  const auto moved_to_fit = [](int start, int size) { return std::max(std::min(start, size - kBlockSize), 0); };

  double slightly_dark = 0;
  double certain = 0;
  for (const minutiae::Minutia& point : points) {
    const Box square = cut_off(std::max(point.x - kBlockSize / 2, 0), std::max(point.y - kBlockSize / 2, 0));
    BlockSums sums = block_sums(pixels.crop(square));
    const double darkness = (print.grey_mean() - times_reciprocal(sums.sum, sums.pixels)) / print.grey_deviation();
    if (darkness > 0 && darkness <= 0.5) ++slightly_dark;

    const Box whole = cut_off(moved_to_fit(square.x, pixels.width), moved_to_fit(square.y, pixels.height));
    if (whole != square) sums = block_sums(pixels.crop(whole));
    if (std::floor(sums.certainty() * 100 + 0.5) > 80) ++certain;
  }
  values[kMinutiaeByMean] = slightly_dark / static_cast<double>(points.size());
  values[kMinutiaeByCertainty] = certain / static_cast<double>(points.size());
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
