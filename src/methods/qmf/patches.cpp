#include "methods/qmf/patches.hpp"

#include "methods/qmf/statistics.hpp"

namespace ridgeq::measures::qmf {

std::array<double, 5> patch_features(const InkedRegion& region) {
  constexpr double kRoundingError = 1e-9;  // Equal patches have no skew.
  std::vector<double> rms;
  for (const Patch& patch : region.patches()) rms.push_back(patch.rms);
  const double count = static_cast<double>(rms.size()), mean = mean_of(rms), deviation = deviation_of(rms);
  double cubes = 0;
  for (const double value : rms) cubes += (value - mean) * (value - mean) * (value - mean);
  const double skewness = deviation > kRoundingError ? cubes / (count * deviation * deviation * deviation) : 0;
  return {count, mean, deviation, median_of(rms), skewness};
}

}  // namespace ridgeq::measures::qmf
