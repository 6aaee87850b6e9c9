#pragma once

#include <vector>

#include "core/model/fields.hpp"
#include "core/model/predictor.hpp"

namespace ridgeq::model {

inline constexpr char kLinearKind[] = "linear";

/// ModelFile::parameters for `bias` plus the sum of each measure times its weight.
std::vector<std::uint8_t> pack_linear(double bias, const std::vector<double>& weights);

Predictor read_linear(FieldReader& parameters, std::size_t measures);

}  // namespace ridgeq::model
