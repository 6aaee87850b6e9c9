#include "methods/qmf/pet_hat.hpp"

#include <numbers>

#include "methods/qmf/statistics.hpp"

namespace ridgeq::measures::qmf {
namespace {

constexpr double kPeakPeriod = 9;

/// A ring that falls to nothing an octave either side of its peak.
double gain(double fx, double fy) {
  const double octaves = std::log2(std::hypot(fx, fy) * kPeakPeriod);
  return std::abs(octaves) < 1 ? -std::pow(std::cos(std::numbers::pi / 2 * octaves), 2) : 0;
}

}  // namespace

double pet_hat(const Spectra& spectra) {
  static const FilterBank wavelet({gain});
  const Plane<float> energies = spectra.energies(wavelet);
  double sum = 0;
  for (int patch = 0; patch < energies.height(); ++patch) sum += std::sqrt(energies(0, patch));
  return over(sum, energies.height());
}

}  // namespace ridgeq::measures::qmf
