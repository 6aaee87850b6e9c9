#include "core/contact/resolution.hpp"

#include <algorithm>

#include "core/image/filters.hpp"
#include "core/image/resize.hpp"
#include "core/image/ridge_period.hpp"

namespace ridgeq::contact {
namespace {

constexpr PeriodSearch kSearch{.window = 64, .shortest = 2.7F, .longest = 30, .most_windows = 32};
constexpr int kFewestWindows = 5;
constexpr int kSampleStep = 4;
constexpr double kLeastSupport = 0.25;
constexpr float kWellSeenPeriod = 18;

struct Periods {
  float shortest;
  float longest;

  [[nodiscard]] bool hold(float period) const { return period >= shortest && period <= longest; }
};

// In pixels at 500 ppi. Real ridges span more than an octave, so the period alone cannot settle the extremes.
constexpr Periods kUsual{6.8F, 11.8F};
constexpr Periods kPossible{5.8F, 14.5F};

/// A frame that would be small even at 500 ppi makes 250 likelier, and a large one 1000.
Periods standard_periods(Size size) {
  return {std::max(size.width, size.height) < 256 ? 6.5F : kPossible.shortest,
          std::min(size.width, size.height) >= 560 ? 13.6F : kPossible.longest};
}

/// Most prints are settled by four windows near their centre, and most others by eight more further out.
bool is_plainly_at(GreyView grey, float scale) {
  int votes = 0;
  for (const auto& [side, windows] : {std::pair(128, 4), std::pair(224, 8)}) {
    const Size size{std::min(grey.width, side), std::min(grey.height, side)};
    const Box middle{(grey.width - size.width) / 2, (grey.height - size.height) / 2, size.width, size.height};
    PeriodSearch search = kSearch;
    search.most_windows = windows;
    for (const RidgeWave& wave : ridge_waves(grey.crop(middle), search)) {
      if (wave.is_clear()) votes += kUsual.hold(wave.period() / scale) ? 1 : -1;
    }
    if (std::abs(votes) >= 2) break;
  }
  return votes >= 2;
}

/// Where there is contrast at any scale, which point samples keep and means would lose.
GreyPlane busy_parts(GreyView grey) {
  GreyPlane samples(grey.size() / kSampleStep);
  for (int y = 0; y < samples.height(); ++y) {
    for (int x = 0; x < samples.width(); ++x) samples(x, y) = grey(kSampleStep * x, kSampleStep * y);
  }
  const GreyPlane contrast = box_blur(absolute_detail(samples, 4), 4);
  std::uint8_t most = 0;
  for_each_pixel([&](std::uint8_t level) { most = std::max(most, level); }, contrast);
  return map_pixels([most](int level) { return mask_level(5 * level > most); }, contrast);
}

struct Evidence {
  float period = 0;
  double support = 0;  ///< The share of windows that agree on it; 0 unless enough do.
};

Evidence measure(GreyView grey) {
  const std::vector<RidgeWave> waves = ridge_waves(grey, kSearch, busy_parts(grey), kSampleStep);
  const float period = ridge_period(waves).value_or(0);
  const Periods near{period / 1.25F, period * 1.25F};
  const auto clear = std::ranges::count_if(waves, &RidgeWave::is_clear);
  const auto agreeing =
      std::ranges::count_if(waves, [&](const RidgeWave& wave) { return wave.is_clear() && near.hold(wave.period()); });
  if (agreeing < kFewestWindows || 2 * agreeing < clear) return {};
  return {period, static_cast<double>(agreeing) / static_cast<double>(waves.size())};
}

/// Wide ridges overflow the windows, and show in a smaller copy.
Evidence measure_at_any_scale(GreyView grey) {
  Evidence best = measure(grey);
  GreyPlane storage;
  GreyView smaller = grey;
  for (const float factor : {2.0F, 4.0F}) {
    const float longest_seen = kWellSeenPeriod * factor / 2;
    if (best.support >= 0.5 && best.period < longest_seen) break;
    if (std::min(smaller.width, smaller.height) < 4 * kSearch.window) break;
    smaller = storage = halved(smaller);
    if (const Evidence found = measure(smaller); found.support > best.support)
      best = {found.period * factor, found.support};
  }

  return best;
}

}  // namespace

bool ridges_contradict(GreyView grey, double ppi) {
  constexpr float kFinest = 3.8F;  // A newborn's.
  constexpr float kUnlikelyWide = 12.4F;
  constexpr double kSmallestSensor = 0.7;  // In inches, of one that scans above 500 ppi.
  const auto scale = static_cast<float>(ppi / kStandardPpi);
  if (std::min(grey.width, grey.height) < kSearch.window || is_plainly_at(grey, scale)) return false;
  const Evidence found = measure_at_any_scale(grey);
  if (found.support < kLeastSupport) return false;
  const float period = found.period / scale;
  if (period < kFinest || period > kPossible.longest) return true;
  // A child's ridges at 1000 ppi are an adult's at 500, but the sensor is no smaller for a child.
  const bool is_too_small = period < kPossible.shortest && std::min(grey.width, grey.height) < kSmallestSensor * ppi;
  return std::abs(scale - 1) > 0.25F && found.period > kUsual.shortest &&
         (period > kUnlikelyWide || (scale > 1 && is_too_small));
}

Resolution infer_resolution(GreyView grey) {
  if (std::min(grey.width, grey.height) < kSearch.window || is_plainly_at(grey, 1)) return {};
  const Evidence best = measure_at_any_scale(grey);
  const Periods standard = standard_periods(grey.size());
  if (best.support < kLeastSupport || standard.hold(best.period)) return {};
  const double factor = best.period < standard.shortest ? 0.5 : best.period <= 2 * kPossible.longest ? 2 : 4;
  return {factor * kStandardPpi, PpiSource::estimated};
}

}  // namespace ridgeq::contact
