#include "methods/qmf/spectra.hpp"

#include <cmath>
#include <numbers>

#include "methods/qmf/kernels.hpp"

namespace ridgeq::measures::qmf {
namespace {

constexpr int kWindow = Spectra::kWindow;
constexpr double kSigma = 8;
constexpr int kWaves = 8;                   // 0 to 7 cycles a window.
constexpr int kBins = 2 * kWaves * kWaves;  // (u, v) and (-u, v) for each two.

static_assert(kWindow <= kPatchSize + 2 * InkedRegion::kBorder);

/// The windowed cosines, then the sines, scaled so that the powers sum to the window's variance.
struct Basis {
  Basis() {
    const auto from_middle = [](int at) { return at - (kWindow - 1) / 2.0; };
    const auto window = [&](int at) { return std::exp(-std::pow(from_middle(at) / kSigma, 2) / 2); };
    double squares = 0;
    for (int at = 0; at < kWindow; ++at) squares += window(at) * window(at);
    for (int wave = 0; wave < kWaves; ++wave) {
      for (int at = 0; at < kWindow; ++at) {
        const double phase = 2 * std::numbers::pi * wave * from_middle(at) / kWindow;
        const double size = window(at) / std::sqrt(squares * kWindow);
        of_flat[wave] += rows(at, wave) = columns(wave, at) = static_cast<float>(size * std::cos(phase));
        rows(at, kWaves + wave) = columns(kWaves + wave, at) = static_cast<float>(size * std::sin(phase));
      }
    }
  }

  Plane<float> rows{kWindow, 2 * kWaves};
  Plane<float> columns{2 * kWaves, kWindow};
  float of_flat[kWaves] = {};
};

}  // namespace

FilterBank::FilterBank(const std::vector<Filter>& filters)
    : power_gains_((static_cast<int>(filters.size()) + 15) / 16 * 16, kBins, 0) {
  for (int bin = 0; bin < kBins; ++bin) {
    const int u = bin / 2 % kWaves * (bin % 2 == 0 ? 1 : -1), v = bin / 2 / kWaves;
    // A bin also stands for its opposite. On the axes, both are listed.
    const double count = u == 0 || v == 0 ? 1 : 2;
    for (int index = 0; const Filter& filter : filters) {
      const double gain = filter(static_cast<double>(u) / kWindow, static_cast<double>(v) / kWindow);
      // Tiny gains would be denormal floats, which are slow.
      power_gains_(index++, bin) = std::abs(gain) < 1e-4 ? 0 : static_cast<float>(count * gain * gain);
    }
  }
}

Spectra::Spectra(InkedRegion& region) : powers_(kBins, static_cast<int>(region.patches().size())) {
  static const Basis basis;
  constexpr int kOverhang = (kWindow - kPatchSize) / 2;
  const View<const float> greys = region.greys();
  Plane<float> half_way(kWindow, 2 * kWaves), sums(2 * kWaves, 2 * kWaves);
  for (int index = 0; const Patch& patch : region.patches()) {
    multiply(basis.rows.view(), greys.crop({patch.x - kOverhang, patch.y - kOverhang, kWindow, kWindow}),
             half_way.view());
    multiply(half_way.view(), basis.columns.view(), sums.view());
    const float mean = sums(0, 0) / (basis.of_flat[0] * basis.of_flat[0]);
    float* power = powers_.row(index++);
    for (int v = 0; v < kWaves; ++v) {
      for (int u = 0; u < kWaves; ++u) {
        const float cos_cos = sums(u, v) - mean * basis.of_flat[u] * basis.of_flat[v];
        const float sin_cos = sums(kWaves + u, v), cos_sin = sums(u, kWaves + v),
                    sin_sin = sums(kWaves + u, kWaves + v);
        *power++ = (cos_cos - sin_sin) * (cos_cos - sin_sin) + (cos_sin + sin_cos) * (cos_sin + sin_cos);
        *power++ = (cos_cos + sin_sin) * (cos_cos + sin_sin) + (cos_sin - sin_cos) * (cos_sin - sin_cos);
      }
    }
  }
}

Plane<float> Spectra::energies(const FilterBank& bank) const {
  Plane<float> energies(bank.power_gains().width, powers_.height());
  multiply(powers_.view(), bank.power_gains(), energies.view());
  return energies;
}

}  // namespace ridgeq::measures::qmf
