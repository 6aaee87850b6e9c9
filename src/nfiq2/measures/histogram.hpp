#pragma once

#include <array>
#include <span>
#include <vector>

#include "nfiq2/measures/names.hpp"

namespace ridgeq::measures::iso {

/// Between the bins. A value on a limit goes up.
using BinLimits = std::array<double, kBins - 1>;

/// Sets the counts, mean and deviation of `local`, which must not be empty, from `first` on.
void summarise(std::vector<double> local, const BinLimits& limits, std::span<double> values, std::size_t first);

}  // namespace ridgeq::measures::iso
