#include <numbers>
#include <span>

#include "methods/generalised_gaussian.hpp"
#include "methods/qmf/bliinds.hpp"
#include "methods/qmf/kernels.hpp"
#include "methods/qmf/statistics.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/bliinds_statistics.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> kFloats;
using Floats = hn::Vec<hn::CappedTag<float, 16>>;

// Coefficients by 5 v + u: three rings, and three sectors of 30 degrees.
constexpr int kLowBand[] = {1, 2, 5, 6, 10};
constexpr int kMiddleBand[] = {3, 4, 7, 8, 9, 11, 12, 13, 15, 16, 17, 20, 21};
constexpr int kHighBand[] = {14, 18, 19, 22, 23, 24};
constexpr int kSectors[3][8] = {
    {1, 2, 3, 4, 7, 8, 9, 14}, {6, 12, 13, 17, 18, 19, 23, 24}, {5, 10, 11, 15, 16, 20, 21, 22}};

/// The guard outweighs rounding errors, so that a flat block gives 0.
HWY_INLINE Floats ratio(Floats a, Floats b) { return hn::Div(a, hn::Add(b, hn::Set(kFloats, 0.01F))); }

HWY_INLINE Floats spread(Floats mean_square, Floats mean) {
  return hn::ZeroIfNegative(hn::Sub(mean_square, hn::Mul(mean, mean)));
}

/// From a column of coefficients for each block to a column of four statistics. The first is the moment ratio.
void block_statistics(View<const float> coefficients, View<float> statistics) {
  for (int x = 0; x < coefficients.width; x += hn::Lanes(kFloats)) {
    const auto mean = [&](std::span<const int> among, const auto& value) HWY_ATTR {
      Floats sum = hn::Zero(kFloats);
      for (const int k : among) sum = hn::Add(sum, value(hn::Load(kFloats, &coefficients(x, k))));
      return hn::Mul(sum, hn::Set(kFloats, 1.F / static_cast<float>(among.size())));
    };
    const auto same = [](Floats c) HWY_ATTR { return c; };
    const auto size = [](Floats c) HWY_ATTR { return hn::Abs(c); };
    const auto square = [](Floats c) HWY_ATTR { return hn::Mul(c, c); };

    const Floats third = hn::Set(kFloats, 1.F / 3), half = hn::Set(kFloats, 0.5F);
    Floats sizes = hn::Zero(kFloats), squares = sizes, variations = sizes, squared_variations = sizes;
    for (const auto& sector : kSectors) {
      const Floats mean_size = mean(sector, size), mean_square = mean(sector, square);
      const Floats variation = ratio(hn::Sqrt(spread(mean_square, mean_size)), mean_size);
      sizes = hn::Add(sizes, hn::Mul(mean_size, third));
      squares = hn::Add(squares, hn::Mul(mean_square, third));
      variations = hn::Add(variations, hn::Mul(variation, third));
      squared_variations = hn::Add(squared_variations, hn::Mul(square(variation), third));
    }
    const auto energy = [&](std::span<const int> band)
                            HWY_ATTR { return spread(mean(band, square), mean(band, same)); };
    const auto contrast = [](Floats a, Floats b) HWY_ATTR { return ratio(hn::AbsDiff(a, b), hn::Add(a, b)); };
    const Floats low = energy(kLowBand), middle = energy(kMiddleBand), high = energy(kHighBand);
    const Floats steps = hn::Add(contrast(middle, low), contrast(high, hn::Mul(hn::Add(low, middle), half)));

    hn::StoreU(ratio(square(sizes), squares), kFloats, &statistics(x, 0));
    hn::StoreU(ratio(hn::Sqrt(spread(squares, sizes)), sizes), kFloats, &statistics(x, 1));
    hn::StoreU(hn::Mul(steps, half), kFloats, &statistics(x, 2));
    hn::StoreU(spread(squared_variations, variations), kFloats, &statistics(x, 3));
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(block_statistics);

namespace {

constexpr int kSide = 5;
constexpr int kStep = 3;
constexpr int kBlocksAtOnce = 64;
constexpr float kSigmaBeforeHalving = 0.5F;

Plane<float> dct_matrix() {
  const auto wave = [](int frequency, int at) {
    return std::sqrt((frequency == 0 ? 1.0 : 2.0) / kSide) *
           std::cos(std::numbers::pi * frequency * (at + 0.5) / kSide);
  };
  Plane<float> matrix(kSide * kSide, kSide * kSide);
  for (int k = 0; k < matrix.height(); ++k) {
    for (int at = 0; at < matrix.width(); ++at) {
      matrix(at, k) = static_cast<float>(wave(k % kSide, at % kSide) * wave(k / kSide, at / kSide));
    }
  }
  return matrix;
}

/// shape_of, for each 1024th of the moment ratio.
std::vector<float> shape_table() {
  constexpr double kGrowth = 1.01;
  std::vector<float> shapes;
  for (double shape = 0.2; shape < 10; shape *= kGrowth) {
    shapes.resize(static_cast<std::size_t>(1024 * moment_ratio(shape * std::sqrt(kGrowth))), static_cast<float>(shape));
  }
  shapes.resize(1025, 10);
  return shapes;
}

/// A row for each statistic, and a column for each block whose middle lies in the region.
Plane<float> statistics_of_blocks(const InkedRegion& region, View<const float> picture, int reduction) {
  static const Plane<float> dct = dct_matrix();
  static const std::vector<float> shapes = shape_table();
  std::vector<const float*> blocks;
  for (int y = 0; y + kSide <= picture.height; y += kStep) {
    for (int x = 0; x + kSide <= picture.width; x += kStep) {
      if (region.contains((x + kSide / 2) * reduction, (y + kSide / 2) * reduction)) blocks.push_back(&picture(x, y));
    }
  }
  const auto count = static_cast<int>(blocks.size());
  Plane<float> pixels(kBlocksAtOnce, kSide * kSide, 0), coefficients(kBlocksAtOnce, kSide * kSide),
      statistics(count, 4);
  for (int first = 0; first < count; first += kBlocksAtOnce) {
    const int some = std::min(kBlocksAtOnce, count - first);
    for (int at = 0; at < kSide * kSide; ++at) {
      const std::ptrdiff_t offset = at / kSide * picture.stride + at % kSide;
      float* row = pixels.row(at);
      for (int block = 0; block < some; ++block) row[block] = blocks[first + block][offset];
    }
    multiply(dct.view(), pixels.view(), coefficients.view());
    HWY_DYNAMIC_DISPATCH(block_statistics)
    (coefficients.view().crop({0, 0, some, kSide * kSide}), statistics.view().crop({first, 0, some, 4}));
  }
  for (float& value : std::span(statistics.row(0), count))
    value = shapes[static_cast<int>(1024 * std::min(value, 1.F))];
  return statistics;
}

/// The mean of all values, and that of the lowest or highest tenth. They lie from 0 to `most`. A fine histogram
/// finds the tenth several times as fast as a selection.
std::array<double, 2> pooled(std::span<const float> values, float most, bool lowest) {
  struct DctBin {
    double count = 0;
    double sum = 0;
  };
  constexpr int kBins = 1024;
  std::vector<DctBin> bins(kBins + 1);
  for (const float value : values) {
    DctBin& bin = bins[std::min(static_cast<int>(value * (kBins / most)), kBins)];
    bin = {bin.count + 1, bin.sum + value};
  }
  if (!lowest) std::ranges::reverse(bins);
  const auto count = static_cast<double>(values.size()), tenth = std::ceil(count / 10);
  double all = 0, extreme = 0;
  for (double wanted = tenth; const DctBin& bin : bins) {
    const double taken = std::min(wanted, bin.count);
    all += bin.sum;
    extreme += over(bin.sum * taken, bin.count);
    wanted -= taken;
  }
  return {over(all, count), over(extreme, tenth)};
}

}  // namespace

BliindsStatistics bliinds_statistics(InkedRegion& region) {
  constexpr std::array<float, 4> kMost = {10, 5, 1, 2};
  BliindsStatistics all{};
  double* next = all.data();
  Plane<float> smaller;
  View<const float> picture = region.greys();
  for (const int reduction : {1, 2, 4}) {
    if (reduction > 1) {
      smaller = halved(blurred(picture, kSigmaBeforeHalving).view());
      picture = smaller.view();
    }
    const Plane<float> statistics = statistics_of_blocks(region, picture, reduction);
    for (int row = 0; row < statistics.height(); ++row) {
      next =
          std::ranges::copy(pooled(std::span(statistics.row(row), statistics.width()), kMost[row], row == 0), next).out;
    }
  }
  return all;
}

}  // namespace ridgeq::measures::qmf
#endif
