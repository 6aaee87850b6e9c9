#include <bit>
#include <complex>
#include <numbers>

#include "methods/qmf/statistics.hpp"
#include "methods/qmf/texture.hpp"

namespace ridgeq::measures::qmf {

double uniform_share(const Histogram& patterns) {
  double uniform = 0;
  for (std::uint8_t pattern = 0; const double count : patterns) {
    const auto changes = static_cast<std::uint8_t>(pattern ^ std::rotl(pattern, 1));
    if (std::popcount(changes) <= 2) uniform += count;
    ++pattern;
  }
  return over(uniform, sum_of(patterns));
}

std::vector<double> lbp_fourier(const Histogram& lbp) {
  const double total = sum_of(lbp);
  std::vector<double> magnitudes;
  for (int ones = 1; ones < 8; ++ones) {
    const auto pattern = static_cast<std::uint8_t>((1 << ones) - 1);
    for (int frequency = 0; frequency <= 4; ++frequency) {
      std::complex<double> sum;
      for (int turn = 0; turn < 8; ++turn) {
        sum += std::polar(lbp[std::rotl(pattern, turn)], -std::numbers::pi / 4 * frequency * turn);
      }
      magnitudes.push_back(over(std::abs(sum), total));
    }
  }
  magnitudes.insert(magnitudes.end(), {over(lbp[0], total), over(lbp[255], total), 1 - uniform_share(lbp)});
  return magnitudes;
}

}  // namespace ridgeq::measures::qmf
