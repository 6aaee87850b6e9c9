#include "image/ridge_period.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ridgeq {
namespace {

constexpr float kAgreement = 1.25F;  // Periods within this ratio count as the same.
constexpr int kFewestAgreeing = 3;
constexpr float kSpread = 0.2F;  // Of the period's logarithm over one finger.

// The frequencies of the upper half plane that lie in the searched band.
struct Bin {
  int u;
  int v;
  float radius;
};

std::vector<Bin> band_of(const PeriodSearch& search) {
  std::vector<Bin> band;
  const int reach = std::min(search.window / 2 - 2, static_cast<int>(search.window / search.shortest));
  for (int v = 0; v <= reach; ++v) {
    for (int u = v == 0 ? 1 : -reach; u <= reach; ++u) {
      const float radius = std::sqrt(static_cast<float>(u * u + v * v));
      if (radius >= search.window / search.longest && radius <= reach) band.push_back({u, v, radius});
    }
  }
  return band;
}

cv::Mat1f hann_window(int side) {
  cv::Mat1f line(1, side);
  for (int i = 0; i < side; ++i) line(i) = 0.5F - 0.5F * std::cos(2 * std::numbers::pi_v<float> * (i + 0.5F) / side);
  cv::Mat1f window(side, side);
  for (int y = 0; y < side; ++y) line.convertTo(window.row(y), CV_32F, line(y));
  return window;
}

std::vector<cv::Point> window_centres(cv::Size size, const cv::Mat1b& mask, const PeriodSearch& search) {
  const int half = search.window / 2;
  const int inner = search.window * 3 / 8;
  const double area = mask.empty() ? size.area() : cv::countNonZero(mask);
  const int step = std::max(half / 2, static_cast<int>(std::sqrt(area / search.most_windows) * 0.8));
  std::vector<cv::Point> centres;
  for (int y = half + (size.height - search.window) % step / 2; y + half <= size.height; y += step) {
    for (int x = half + (size.width - search.window) % step / 2; x + half <= size.width; x += step) {
      if (mask.empty() || (mask(y - inner, x - inner) && mask(y - inner, x + inner) && mask(y + inner, x - inner) &&
                           mask(y + inner, x + inner))) {
        centres.emplace_back(x, y);
      }
    }
  }
  const std::size_t kept = std::min<std::size_t>(centres.size(), search.most_windows);
  for (std::size_t i = 0; i < kept; ++i) centres[i] = centres[i * centres.size() / kept];
  centres.resize(kept);
  return centres;
}

RidgeWave strongest_wave(const cv::Mat2f& spectrum, const std::vector<Bin>& band) {
  const int side = spectrum.rows;
  const auto power = [&](int u, int v) {
    const cv::Vec2f& value = spectrum(v < 0 ? v + side : v, u < 0 ? u + side : u);
    return value.dot(value);
  };
  // Shading and blotches fall off with frequency, so the peak is sought in a spectrum tilted the other way.
  const Bin& peak =
      *std::ranges::max_element(band, {}, [&](const Bin& bin) { return power(bin.u, bin.v) * bin.radius; });

  float peak_power = 0;
  float highest = 0;
  cv::Point2f centroid;
  for (int v = peak.v - 1; v <= peak.v + 1; ++v) {
    for (int u = peak.u - 1; u <= peak.u + 1; ++u) {
      peak_power += power(u, v);
      highest = std::max(highest, power(u, v));
      centroid += cv::Point2f(u, v) * power(u, v);
    }
  }
  // A peak that is only the flank of something outside the band, such as an edge, is no wave.
  if (peak_power <= 0 || highest > 1.5F * power(peak.u, peak.v)) return {};

  float ring_power = 0;
  int ring_bins = 0;
  for (const Bin& bin : band) {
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

std::vector<RidgeWave> ridge_waves(const cv::Mat1b& grey, const cv::Mat1b& mask, const PeriodSearch& search) {
  const std::vector<Bin> band = band_of(search);
  const cv::Mat1f taper = hann_window(search.window);
  std::vector<RidgeWave> waves;
  cv::Mat1f samples;
  cv::Mat2f spectrum;
  for (const cv::Point centre : window_centres(grey.size(), mask, search)) {
    const cv::Mat1b window = grey(cv::Rect(centre - cv::Point(taper.size() / 2), taper.size()));
    window.convertTo(samples, CV_32F, 1, -cv::mean(window)[0]);
    cv::multiply(samples, taper, samples);
    cv::dft(samples, spectrum, cv::DFT_COMPLEX_OUTPUT);
    waves.push_back(strongest_wave(spectrum, band));
    waves.back().centre = centre;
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
      const float distance = std::log(other / period);
      const float weight = std::exp(-distance * distance / (2 * kSpread * kSpread));
      weights += weight;
      shift += weight * distance;
    }
    period *= std::exp(shift / weights);
  }
  return period;
}

}  // namespace ridgeq
