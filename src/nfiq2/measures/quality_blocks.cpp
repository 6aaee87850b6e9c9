#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "nfiq2/measures/names.hpp"
#include "ridgeq/nfiq2.hpp"

namespace ridgeq::nfiq2 {
namespace {

double within(double value, double low, double high) {
  return std::floor(101 * ((value - low) / ((high - low) + std::numeric_limits<double>::epsilon())));
}

double mapped(std::size_t measure, double value) {
  using namespace measures::iso;
  constexpr double kDegree = std::numbers::pi / 180;
  constexpr double kFlowScale = 90 * kDegree - 4 * kDegree;
  switch (measure) {
    case kFda + kMean:
    case kFda + kDeviation:
    case kLcs + kMean:
    case kLcs + kDeviation:
    case kOcl + kMean:
    case kOcl + kDeviation:
    case kOf + kDeviation:
    case kMinutiaeByMean:
    case kMinutiaeByCertainty:
    case kCoherenceMean:
      return within(value, 0, 1);
    case kMeanGrey:
    case kMeanOfTiles:
    case kRegionMean:
      return within(value, 0, 255);
    case kCoherenceSum:
      return within(value, 0, 3150);
    case kOf + kMean:
      return within(value, -4 * kDegree / kFlowScale, (180 * kDegree - 4 * kDegree) / kFlowScale);
    case kRvu + kMean:
    case kRvu + kDeviation:
      return std::floor(100 * (1 / (1 + std::exp((1 - value) / 0.5))) + 0.5);
    case kMinutiaeCount:
    case kMinutiaeNearCentre:
      return value;
    default:
      return std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace

std::optional<int> quality_block_value(std::size_t measure, double value) {
  const double block_value = mapped(measure, value);
  if (std::isnan(block_value)) return std::nullopt;
  return static_cast<int>(std::clamp(block_value, 0.0, 100.0));  // NIST's tool aborts above 100.
}

}  // namespace ridgeq::nfiq2
