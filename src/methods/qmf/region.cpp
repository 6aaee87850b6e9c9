#include "methods/qmf/region.hpp"

#include <cmath>

#include "nfiq2/measures/block_sums.hpp"

namespace ridgeq::measures::qmf {
namespace {

constexpr double kLeastRms = 3;
constexpr double kShareOfStrongRms = 0.2;
constexpr std::size_t kRankOfStrongRms = 12;  // A rank, since a quantile would fall as the frame grows.
constexpr int kFewestNeighbours = 3;          // Drops specks, and straight edges such as the sensor's.

Plane<std::uint8_t> with_border(GreyView print, int border) {
  Plane<std::uint8_t> bordered(print.width + 2 * border, print.height + 2 * border, 0);
  for (int y = 0; y < bordered.height(); ++y) {
    const std::uint8_t* in = print.row(std::clamp(y - border, 0, print.height - 1));
    std::uint8_t* out = std::fill_n(bordered.row(y), border, in[0]);
    std::fill_n(std::copy_n(in, print.width, out), border, in[print.width - 1]);
  }
  return bordered;
}

double least_rms(View<const double> rms) {
  std::vector<double> all;
  for (int row = 0; row < rms.height; ++row) all.insert(all.end(), rms.row(row), rms.row(row) + rms.width);
  const auto strong = all.begin() + static_cast<std::ptrdiff_t>(std::min(kRankOfStrongRms, all.size()) - 1);
  std::ranges::nth_element(all, strong, std::greater{});
  return std::max(kLeastRms, kShareOfStrongRms * *strong);
}

}  // namespace

InkedRegion::InkedRegion(GreyView print)
    : bordered_(with_border(print, kBorder)),
      pixels_(bordered_.view().crop({kBorder, kBorder, print.width, print.height})),
      left_(print.width % kPatchSize / 2),
      top_(print.height % kPatchSize / 2),
      grid_(print.width / kPatchSize + 2, print.height / kPatchSize + 2, 0) {
  const auto box_of = [&](int column, int row) {
    return Box{left_ + (column - 1) * kPatchSize, top_ + (row - 1) * kPatchSize, kPatchSize, kPatchSize};
  };
  Plane<double> means(grid_.width(), grid_.height()), rms(grid_.width(), grid_.height(), 0);
  for (int row = 1; row + 1 < grid_.height(); ++row) {
    for (int column = 1; column + 1 < grid_.width(); ++column) {
      const iso::BlockSums sums = iso::block_sums(pixels_.crop(box_of(column, row)));
      const double count = sums.pixels, sum = sums.sum;
      means(column, row) = sum / count;
      rms(column, row) = std::sqrt(count * sums.squares - sum * sum) / count;
    }
  }

  const double least = least_rms(rms.view());
  for (int row = 1; row + 1 < grid_.height(); ++row) {
    for (int column = 1; column + 1 < grid_.width(); ++column) {
      int busy = 0;
      for (int k = 0; k < 9; ++k) busy += rms(column + k % 3 - 1, row + k / 3 - 1) >= least ? 1 : 0;
      if (rms(column, row) < least || busy <= kFewestNeighbours) continue;
      const Box box = box_of(column, row);
      grid_(column, row) = 1;
      patches_.push_back({box.x, box.y, rms(column, row)});
      if (grid_(column - 1, row) == 0) runs_.push_back({box.x, box.y, 0, kPatchSize});
      runs_.back().width += kPatchSize;
      mean_grey_ += means(column, row);
      mean_rms_ += rms(column, row);
    }
  }
  if (patches_.empty()) return;
  mean_grey_ /= static_cast<double>(patches_.size());
  mean_rms_ /= static_cast<double>(patches_.size());
}

View<const float> InkedRegion::greys() {
  if (!greys_) {
    constexpr int kAtOnce = 16;  // A fixed count, which the compiler vectorises.
    greys_.emplace(bordered_.width(), bordered_.height());
    for (int y = 0; y < bordered_.height(); ++y) {
      for (int x = 0; x < bordered_.width(); x += kAtOnce) {
        std::uint8_t some[kAtOnce];
        std::copy_n(&bordered_(x, y), kAtOnce, some);
        std::copy_n(some, kAtOnce, &(*greys_)(x, y));
      }
    }
  }
  return greys_->view().crop({kBorder, kBorder, pixels_.width, pixels_.height});
}

}  // namespace ridgeq::measures::qmf
