#include <cmath>

#include "ridgeq/capture.hpp"

namespace ridgeq {

double Density::units_per_inch() const {
  switch (unit) {
    case Unit::inch:
      return 1;
    case Unit::centimetre:
      return 2.54;
    case Unit::metre:
      return 0.0254;
    default:
      return 0;
  }
}

std::optional<double> Density::known_ppi() const {
  // Whole pixels a centimetre are coarse: 28 stands for 72 ppi, 197 for 500 and 394 for 1000.
  const bool coarse = unit == Unit::centimetre && x == std::round(x);
  const auto stands_for = [&](double ppi) {
    return coarse ? std::abs(x - ppi / 2.54) < 1 : std::round(x_ppi()) == ppi;
  };
  if (!(x_ppi() >= 1.5 && std::isfinite(x_ppi())) || stands_for(1) || stands_for(72) || stands_for(96)) return {};
  for (const double usual : {250, 500, 1000, 2000}) {
    if (stands_for(usual)) return usual;
  }
  return std::round(x_ppi());
}

}  // namespace ridgeq
