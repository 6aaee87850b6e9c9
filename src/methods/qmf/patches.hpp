#pragma once

#include <array>

#include "methods/qmf/region.hpp"

namespace ridgeq::measures::qmf {

/// The number of patches, and the mean, deviation, median and skewness of their RMS contrast.
std::array<double, 5> patch_features(const InkedRegion& region);

}  // namespace ridgeq::measures::qmf
