#include "methods/qmf/gabor.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "methods/qmf/statistics.hpp"

namespace ridgeq::measures::qmf {
namespace {

constexpr double kLowest = 1.0 / 18;
constexpr double kHighest = 1.0 / 5;
constexpr double kHalfPeakWidth = 2.3548;              // Of a Gaussian, in deviations.
constexpr double kNarrowest = 0.6 / Spectra::kWindow;  // Any narrower, and a filter could fall between the bins.

/// As in Manjunath and Ma 1996, neighbouring filters touch at half of their peaks.
FilterBank make_bank(int scales) {
  const double ratio = std::pow(kHighest / kLowest, 1.0 / scales), turn = std::numbers::pi / kGaborOrientations;
  std::vector<Filter> filters;
  for (int scale = 0; scale < scales; ++scale) {
    const double low = kLowest * std::pow(ratio, scale), high = low * ratio, centre = (low + high) / 2;
    const double along = std::max(kNarrowest, (high - low) / kHalfPeakWidth);
    const double across = std::max(kNarrowest, centre * turn / kHalfPeakWidth);
    for (int orientation = 0; orientation < kGaborOrientations; ++orientation) {
      filters.emplace_back(
          [=, x = std::cos(turn * orientation), y = std::sin(turn * orientation)](double fx, double fy) {
            const double a = (std::abs(fx * x + fy * y) - centre) / along, b = (fy * x - fx * y) / across;
            return std::exp(-(a * a + b * b) / 2);
          });
    }
  }
  return FilterBank(filters);
}

template <int kScales>
const FilterBank& bank() {
  static const FilterBank made = make_bank(kScales);
  return made;
}

}  // namespace

const FilterBank& gabor_bank(int scales) {
  return scales == 2 ? bank<2>() : scales == 4 ? bank<4>() : scales == 8 ? bank<8>() : bank<16>();
}

double gabor_dominance(const Spectra& spectra, int scales) {
  const Plane<float> energies = spectra.energies(gabor_bank(scales));
  double shares = 0;
  for (int patch = 0; patch < energies.height(); ++patch) {
    std::array<float, kGaborOrientations> sums{}, peaks{};  // By orientation, which the compiler vectorises.
    for (int scale = 0; scale < scales; ++scale) {
      for (int k = 0; k < kGaborOrientations; ++k) {
        const float energy = energies(scale * kGaborOrientations + k, patch);
        sums[k] += energy;
        peaks[k] = peaks[k] > energy ? peaks[k] : energy;
      }
    }
    shares += over(std::ranges::max(peaks), std::accumulate(sums.begin(), sums.end(), 0.F));
  }
  return over(shares, energies.height());
}

}  // namespace ridgeq::measures::qmf
