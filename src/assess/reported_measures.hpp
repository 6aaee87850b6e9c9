#pragma once

#include <vector>

#include "core/model/sample.hpp"
#include "ridgeq/assess.hpp"

namespace ridgeq::pipeline {

/// A value for each of measure_names(model); NaN where the sample has none.
std::vector<double> measure_for_report(measures::Sample& sample, const Model& model);

}  // namespace ridgeq::pipeline
