#pragma once

#include <array>

#include "measures/qmf/region.hpp"

namespace ridgeq::measures::qmf {

/// The number of patches, and the mean, deviation, median and skewness of their RMS contrast.
std::array<double, 5> patch_features(const Region& region);

}  // namespace ridgeq::measures::qmf
