#include "measures/utility/stretch.hpp"

#include <opencv2/core.hpp>

namespace ridgeq::measures::utility {

Stretch stretch_of(const Skin& skin) {
  constexpr float kUnit = 20;  // In cells.
  using Terms = cv::Vec<float, 5>;
  // A least-squares fit, which the identity keeps near 0 for a scrap of a print.
  auto products = cv::Matx<float, 5, 5>::eye();
  Terms moments;
  float squares = 0;
  float weights = 1;
  for (int y = 0; y < skin.cells.height(); ++y) {
    for (int x = y % 2; x < skin.cells.width(); x += 2) {
      const Traits& cell = skin.cells(x, y);
      const float trust = cell[kTrust];
      if (trust == 0) continue;
      const Vector at = trust / kUnit * (Vector{static_cast<float>(x), static_cast<float>(y)} - skin.middle);
      const Terms terms(trust, at.x, at.y, cell[kFlowX], cell[kFlowY]);
      const float excess = trust * (cell[kFrequency] / skin.mean[kFrequency] - 1);
      products += terms * terms.t();
      moments += excess * terms;
      squares += excess * excess;
      weights += trust * trust;
    }
  }
  const Terms fit = products.solve(moments, cv::DECOMP_CHOLESKY);
  return {std::sqrt(squares / weights), {fit[1], fit[2]}, std::hypot(fit[3], fit[4])};
}

}  // namespace ridgeq::measures::utility
