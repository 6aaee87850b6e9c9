#include "core/image/ridge_period.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/spectrum.hpp"

namespace ridgeq {
namespace {

constexpr float kAgreement = 1.25F;  // Periods within this ratio count as the same.
constexpr int kFewestAgreeing = 3;
constexpr float kSpread = 0.2F;  // Of the period's logarithm over one finger.

// The frequencies of the upper half plane that lie in the searched band.
struct SpectralBin {
  int u;
  int v;
  float radius;
};

int reach_of(const PeriodSearch& search) {
  return std::min(search.window / 2 - 2, static_cast<int>(search.window / search.shortest));
}

std::vector<SpectralBin> band_of(const PeriodSearch& search) {
  std::vector<SpectralBin> band;
  const int reach = reach_of(search);
  for (int v = 0; v <= reach; ++v) {
    for (int u = v == 0 ? 1 : -reach; u <= reach; ++u) {
      const float radius = length(position(u, v));
      if (radius >= search.window / search.longest && radius <= reach) band.push_back({u, v, radius});
    }
  }
  return band;
}

std::vector<Box> windows_over(Size size, const PeriodSearch& search, GreyView mask, int mask_step) {
  const int half = search.window / 2;
  const int inner = search.window * 3 / 8;
  int marked = 0;
  for_each_pixel([&](std::uint8_t level) { marked += level != 0 ? 1 : 0; }, mask);
  const double area = mask.data == nullptr ? 1.0 * size.width * size.height : 1.0 * marked * mask_step * mask_step;
  const int step = std::max(half / 2, static_cast<int>(std::sqrt(area / search.most_windows) * 0.8));
  const auto holds = [&](int x, int y) {
    return mask.data == nullptr ||
           mask(std::min(x / mask_step, mask.width - 1), std::min(y / mask_step, mask.height - 1)) != 0;
  };
  std::vector<Box> windows;
  for (int y = half + (size.height - search.window) % step / 2; y + half <= size.height; y += step) {
    for (int x = half + (size.width - search.window) % step / 2; x + half <= size.width; x += step) {
      if (x >= half && y >= half && holds(x - inner, y - inner) && holds(x + inner, y - inner) &&
          holds(x - inner, y + inner) && holds(x + inner, y + inner)) {
        windows.push_back({x - half, y - half, search.window, search.window});
      }
    }
  }
  const std::size_t kept = std::min<std::size_t>(windows.size(), search.most_windows);
  for (std::size_t i = 0; i < kept; ++i) windows[i] = windows[i * windows.size() / kept];
  windows.resize(kept);
  return windows;
}

RidgeWave strongest_wave(const PowerSpectrum& power, int side, const std::vector<SpectralBin>& band) {
  // Shading and blotches fall off with frequency, so the peak is sought in a spectrum tilted the other way.
  const SpectralBin& peak =
      *std::ranges::max_element(band, {}, [&](const SpectralBin& bin) { return power(bin.u, bin.v) * bin.radius; });

  float peak_power = 0;
  float highest = 0;
  Vector centroid;
  for (int v = peak.v - 1; v <= peak.v + 1; ++v) {
    for (int u = peak.u - 1; u <= peak.u + 1; ++u) {
      peak_power += power(u, v);
      highest = std::max(highest, power(u, v));
      centroid += power(u, v) * position(u, v);
    }
  }
  // A peak that is only the flank of something outside the band, such as an edge, is no wave.
  if (peak_power <= 0 || highest > 1.5F * power(peak.u, peak.v)) return {};

  float ring_power = 0;
  int ring_bins = 0;
  for (const SpectralBin& bin : band) {
    const float along = std::abs(bin.u * peak.u + bin.v * peak.v) / (bin.radius * peak.radius);
    if (std::abs(bin.radius - peak.radius) > 1.5F || along > 0.8F) continue;
    ring_power += power(bin.u, bin.v);
    ++ring_bins;
  }
  // Rounding to whole grey levels is the least noise that a picture has.
  const float window_energy = side * side * (3.0F / 8) * (3.0F / 8);
  const float noise = ring_power / std::max(ring_bins, 1) + window_energy / 12;
  return {.centre = {},
          .frequency = centroid / (peak_power * side),
          .amplitude = 2 * std::sqrt(peak_power / window_energy) / side,
          .prominence = peak_power / 9 / noise};
}

}  // namespace

std::vector<RidgeWave> ridge_waves(GreyView grey, const PeriodSearch& search, GreyView mask, int mask_step) {
  const std::vector<SpectralBin> band = band_of(search);
  PowerSpectrum spectrum(search.window, reach_of(search) + 1);
  std::vector<RidgeWave> waves;
  for (const Box& window : windows_over(grey.size(), search, mask, mask_step)) {
    spectrum.measure(grey.crop(window));
    waves.push_back(strongest_wave(spectrum, search.window, band));
    waves.back().centre = position(window.x + window.width / 2, window.y + window.height / 2);
  }
  return waves;
}

std::optional<float> ridge_period(std::span<const RidgeWave> waves) {
  std::vector<float> periods;
  for (const RidgeWave& wave : waves) {
    if (wave.is_clear()) periods.push_back(wave.period());
  }
  std::ranges::sort(periods);

  // Creases and harmonics are clear waves too, so start from the largest group that agrees.
  std::span<const float> group;
  for (auto first = periods.begin(); first != periods.end(); ++first) {
    const std::span<const float> agreeing(first,
                                          std::upper_bound(first, periods.end(), *first * kAgreement * kAgreement));
    if (agreeing.size() > group.size()) group = agreeing;
  }
  if (group.size() < kFewestAgreeing) return std::nullopt;
  // A mean that fades out towards the group's bounds does not jump when one wave more or less falls inside them.
  float period = group[group.size() / 2];
  for (int round = 0; round < 3; ++round) {
    float weights = 0;
    float shift = 0;
    for (const float other : periods) {
      const float distance = portable::log(other / period);
      const float weight = portable::exp(-distance * distance / (2 * kSpread * kSpread));
      weights += weight;
      shift += weight * distance;
    }
    period *= portable::exp(shift / weights);
  }
  return period;
}

}  // namespace ridgeq
