#include "methods/qmf/statistics.hpp"
#include "methods/qmf/texture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/glcm.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// kGlcmLevels times the pixel's level, plus that of the one `offset` further on.
void pair_row(const std::array<std::uint8_t, kGlcmLevels - 1>& limits, std::ptrdiff_t offset,
              const std::uint8_t* pixels, int width, std::uint8_t* codes) {
  const hn::ScalableTag<std::uint8_t> bytes;
  for (int x = 0; x < width; x += hn::Lanes(bytes)) {
    const auto first = hn::LoadU(bytes, pixels + x), second = hn::LoadU(bytes, pixels + x + offset);
    auto code = hn::Zero(bytes);
    for (const std::uint8_t limit : limits) {
      code = hn::Add(code, hn::IfThenElseZero(hn::Gt(first, hn::Set(bytes, limit)), hn::Set(bytes, kGlcmLevels)));
      code = hn::Add(code, hn::IfThenElseZero(hn::Gt(second, hn::Set(bytes, limit)), hn::Set(bytes, 1)));
    }
    hn::Store(code, bytes, codes + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(pair_row);

namespace {

constexpr double kLevelInRms = 0.5;

Haralick statistics_of(const Histogram& pairs) {
  const double total = 2 * sum_of(pairs);
  Haralick statistics;
  Histogram shares;
  double mean = 0, square = 0, product = 0;
  for (int i = 0; i < kGlcmLevels; ++i) {
    for (int j = 0; j < kGlcmLevels; ++j) {
      const double share = shares.emplace_back(over(pairs[i * kGlcmLevels + j] + pairs[j * kGlcmLevels + i], total));
      statistics.energy += share * share;
      statistics.moment += share / (1 + (i - j) * (i - j));
      mean += share * i;
      square += share * i * i;
      product += share * i * j;
    }
  }
  statistics.entropy = entropy_of(shares);
  statistics.correlation = over(product - mean * mean, square - mean * mean);
  return statistics;
}

}  // namespace

std::array<Haralick, 4> glcm(const InkedRegion& region) {
  // The levels follow the print's own contrast, which differs more between sensors than between fingers.
  std::array<std::uint8_t, kGlcmLevels - 1> limits{};
  for (int level = 1 - kGlcmLevels / 2; std::uint8_t & limit : limits) {
    limit = static_cast<std::uint8_t>(
        std::clamp(region.mean_grey() + kLevelInRms * region.mean_rms() * level++, 0.0, 255.0));
  }
  std::array<Haralick, 4> statistics;
  for (std::size_t direction = 0; direction < statistics.size(); ++direction) {
    const Step step = kRing[direction];
    const auto code_row = [&](const std::uint8_t* pixels, std::ptrdiff_t stride, int width, std::uint8_t* codes) {
      HWY_DYNAMIC_DISPATCH(pair_row)(limits, step.y * stride + step.x, pixels, width, codes);
    };
    statistics[direction] =
        statistics_of(count_codes<std::uint8_t>(region, std::size_t{kGlcmLevels} * kGlcmLevels, code_row));
  }
  return statistics;
}

double orderliness(const std::array<Haralick, 4>& statistics) {
  double sum = 0;
  for (const auto& [energy, entropy, moment, correlation] : statistics) {
    sum += energy + (1 - entropy / std::log2(kGlcmLevels * kGlcmLevels)) + moment + correlation;
  }
  return sum / 16;
}

}  // namespace ridgeq::measures::qmf
#endif
