#pragma once

#include "core/nn/dense.hpp"
#include "core/ridge/ridge_map.hpp"

namespace ridgeq::quality {

/// A candidate minutia's surroundings, whichever way it is turned.
using FeatureVector = std::array<float, 36>;

std::vector<FeatureVector> feature_vectors_of(const RidgeMap& map, bool is_photo = false);

/// The chances that a candidate is a true minutia, and that plain extractors also find it.
struct Reliability {
  float real = 0;
  float plain = 0;
};

/// From FeatureVector to the log odds of a Reliability. It is part of the family's edition.
const nn::DenseNetwork& built_in_reliability(int edition);

std::vector<Reliability> rate(const nn::DenseNetwork& network, std::span<const FeatureVector> features);

}  // namespace ridgeq::quality
