#include "nfiq2/measures/threshold.hpp"

#include <array>
#include <bit>

#include "nfiq2/measures/arithmetic.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/measures/threshold.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::iso::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::array<std::uint32_t, 256> count_levels(GreyView image) {
  // Blurred images repeat their values: flat stretches are counted at once, and neighbours have their own counters.
  constexpr int kCounters = 8;
  constexpr int kStretch = 16;
  const hn::FixedTag<std::uint8_t, kStretch> d;
  std::uint32_t counters[256][kCounters] = {};
  for (int y = 0; y < image.height; ++y) {
    const std::uint8_t* row = image.row(y);
    int x = 0;
    for (; x + kStretch <= image.width; x += kStretch) {
      if (hn::AllTrue(d, hn::LoadU(d, row + x) == hn::Set(d, row[x]))) {
        counters[row[x]][x / kStretch % kCounters] += kStretch;
        continue;
      }
#pragma GCC unroll 16
      for (int k = 0; k < kStretch; ++k) ++counters[row[x + k]][k % kCounters];
    }
    for (; x < image.width; ++x) ++counters[row[x]][x % kCounters];
  }
  std::array<std::uint32_t, 256> counts{};
  for (int level = 0; level < 256; ++level) {
    for (const std::uint32_t count : counters[level]) counts[level] += count;
  }
  return counts;
}

Runs runs_above(GreyView image, int level) {
  const hn::CappedTag<std::uint8_t, 64> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  const auto limit = hn::Set(d, level);
  Runs above{image.width, image.height, {}};
  above.runs.reserve(static_cast<std::size_t>(4) * image.height);
  for (int y = 0; y < image.height; ++y) {
    bool in_run = false;
    for (int x = 0; x < image.width; x += lanes) {
      std::uint64_t bits = 0;
      hn::StoreMaskBits(d, hn::LoadU(d, image.row(y) + x) > limit, reinterpret_cast<std::uint8_t*>(&bits));
      const std::uint64_t valid = ~std::uint64_t{0} >> (64 - std::min(lanes, image.width - x));
      for (std::uint64_t edges = (bits ^ (bits << 1 | (in_run ? 1 : 0))) & valid; edges != 0; edges &= edges - 1) {
        const int edge = x + std::countr_zero(edges);
        if (in_run) {
          above.runs.back().end = edge;
        } else {
          above.runs.push_back({y, edge, image.width});
        }
        in_run = !in_run;
      }
    }
  }
  return above;
}

}  // namespace ridgeq::measures::iso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::iso {

HWY_EXPORT(count_levels);
HWY_EXPORT(runs_above);

int otsu_level(GreyView image) {
  const std::array<std::uint32_t, 256> counts = HWY_DYNAMIC_DISPATCH(count_levels)(image);
  const std::int64_t pixels = std::int64_t{image.width} * image.height;
  std::int64_t sum = 0;
  for (int level = 0; level < 256; ++level) sum += std::int64_t{level} * counts[level];
  const double mean = times_reciprocal(sum, pixels);

  // Running values, not exact sums, so that a near tie is settled as in NFIQ 2.
  int best_level = 0;
  double best_variance = 0;
  double lower_share = 0;
  double lower_mean = 0;
  std::int64_t lower_pixels = 0;
  for (int level = 0; level < 256; ++level) {
    lower_pixels += counts[level];
    if (lower_pixels == 0 || lower_pixels == pixels) continue;
    const double share = times_reciprocal(counts[level], pixels);
    const double moment = lower_mean * lower_share + level * share;
    lower_share += share;
    lower_mean = moment / lower_share;
    const double gap = lower_mean - (mean - lower_share * lower_mean) / (1 - lower_share);
    const double variance = lower_share * (1 - lower_share) * gap * gap;
    if (variance > best_variance) {
      best_variance = variance;
      best_level = level;
    }
  }
  return best_level;
}

Runs runs_above(GreyView image, int level) { return HWY_DYNAMIC_DISPATCH(runs_above)(image, level); }

}  // namespace ridgeq::measures::iso
#endif
