#include "scan/resolution.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/ridge_period.hpp"

namespace ridgeq::scan {
namespace {

constexpr PeriodSearch kSearch{.window = 64, .shortest = 2.7F, .longest = 30, .most_windows = 32};
constexpr int kFewestWindows = 5;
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
Periods standard_periods(cv::Size size) {
  return {std::max(size.width, size.height) < 256 ? 6.5F : kPossible.shortest,
          std::min(size.width, size.height) >= 560 ? 13.6F : kPossible.longest};
}

/// Most prints are settled by four windows near their centre, and most others by eight more further out.
bool is_plainly_standard(const cv::Mat1b& grey) {
  int votes = 0;
  for (const auto& [side, windows] : {std::pair(128, 4), std::pair(224, 8)}) {
    const cv::Size size(std::min(grey.cols, side), std::min(grey.rows, side));
    PeriodSearch search = kSearch;
    search.most_windows = windows;
    for (const RidgeWave& wave : ridge_waves(grey(cv::Rect(cv::Point((grey.size() - size) / 2), size)), {}, search)) {
      if (wave.is_clear()) votes += kUsual.hold(wave.period()) ? 1 : -1;
    }
    if (std::abs(votes) >= 2) break;
  }
  return votes >= 2;
}

/// Where there is contrast at any scale, which point samples keep and means would lose.
cv::Mat1b busy_parts(const cv::Mat1b& grey) {
  cv::Mat1b samples;
  cv::resize(grey, samples, grey.size() / 4, 0, 0, cv::INTER_NEAREST);
  cv::Mat1b contrast;
  cv::blur(samples, contrast, {9, 9});
  cv::absdiff(samples, contrast, contrast);
  cv::blur(contrast, contrast, {9, 9});
  double most = 0;
  cv::minMaxLoc(contrast, nullptr, &most);
  cv::Mat1b mask;
  cv::resize(contrast > 0.2 * most, mask, grey.size(), 0, 0, cv::INTER_NEAREST);
  return mask;
}

struct Evidence {
  float period = 0;
  double support = 0;  ///< The share of windows that agree on it; 0 unless enough do.
};

Evidence measure(const cv::Mat1b& grey) {
  const std::vector<RidgeWave> waves = ridge_waves(grey, busy_parts(grey), kSearch);
  const float period = ridge_period(waves).value_or(0);
  const Periods near{period / 1.25F, period * 1.25F};
  const auto clear = std::ranges::count_if(waves, &RidgeWave::is_clear);
  const auto agreeing =
      std::ranges::count_if(waves, [&](const RidgeWave& wave) { return wave.is_clear() && near.hold(wave.period()); });
  if (agreeing < kFewestWindows || 2 * agreeing < clear) return {};
  return {period, static_cast<double>(agreeing) / static_cast<double>(waves.size())};
}

}  // namespace

Resolution infer_resolution(const cv::Mat1b& grey) {
  if (std::min(grey.cols, grey.rows) < kSearch.window || is_plainly_standard(grey)) return {};

  // Wide ridges overflow the windows, and show in a smaller copy.
  Evidence best = measure(grey);
  cv::Mat1b smaller = grey;
  for (const float factor : {2.0F, 4.0F}) {
    const float longest_seen = kWellSeenPeriod * factor / 2;
    if (best.support >= 0.5 && best.period < longest_seen) break;
    if (std::min(smaller.cols, smaller.rows) < 4 * kSearch.window) break;
    cv::resize(smaller, smaller, {}, 0.5, 0.5, cv::INTER_AREA);
    if (const Evidence found = measure(smaller); found.support > best.support)
      best = {found.period * factor, found.support};
  }

  const Periods standard = standard_periods(grey.size());
  if (best.support < 0.25 || standard.hold(best.period)) return {};
  const double factor = best.period < standard.shortest ? 0.5 : best.period <= 2 * kPossible.longest ? 2 : 4;
  return {factor * kStandardPpi, PpiSource::estimated};
}

}  // namespace ridgeq::scan
