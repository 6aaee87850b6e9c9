#pragma once

#include <functional>
#include <span>

#include "core/model/model_file.hpp"

namespace ridgeq::model {

/// From one value of each of a model's measures to a score on the scale of 0 to 100. Called by many threads at once.
using Predictor = std::function<double(std::span<const double> values)>;

/// The predictor of a file's kind. A kind is a file of this folder, and a line in predictor.cpp.
Predictor read_predictor(const ModelFile& file);

}  // namespace ridgeq::model
