#pragma once

#include <span>
#include <vector>

#include "core/model/fields.hpp"
#include "core/model/predictor.hpp"

namespace ridgeq::model {

inline constexpr char kSupportVectorKind[] = "svr";

/// A support vector regressor with a Gaussian kernel. Each measure is shifted and scaled to the range of a byte, and
/// the vectors are whole numbers in that range, so that a model is small.
struct SupportVectors {
  std::vector<float> centres;
  std::vector<float> scales;
  float gamma = 0;  ///< The kernel is exp(-gamma * squared distance).
  float bias = 0;
  std::vector<float> weights;
  std::vector<std::int8_t> vectors;  ///< One after another.

  /// The measures' place among the vectors.
  [[nodiscard]] std::vector<std::int8_t> place_of(std::span<const double> values) const;

  double operator()(std::span<const double> values) const;
};

/// ModelFile::parameters for kSupportVectorKind.
std::vector<std::uint8_t> pack_support_vectors(const SupportVectors& regressor);

Predictor read_support_vectors(FieldReader& parameters, std::size_t measures);

}  // namespace ridgeq::model
