#pragma once

#include <vector>

#include "core/model/fields.hpp"
#include "core/model/predictor.hpp"
#include "core/nn/dense.hpp"

namespace ridgeq::model {

inline constexpr char kNetworkKind[] = "network";

/// What the kind `network` gives its networks for a measure: much the same below 1, and the logarithm of a count.
float network_input(double measure);

std::vector<std::uint8_t> pack_network(const nn::DenseNetwork& network);
nn::DenseNetwork unpack_network(FieldReader& parameters, std::size_t most_inputs);

/// Of a model file that holds nothing else.
nn::DenseNetwork network_in(Bytes file, std::size_t most_inputs);

/// Of a model file of the kind `convolutions`.
nn::Network convolutions_in(Bytes file);

/// What a model of the kind `network` holds.
struct CalibratedNetwork {
  nn::DenseNetwork utility;  ///< It may take fewer measures than the classifier, and then the first.
  std::vector<float> knots;  ///< The calibration: its rising outputs that score 0, 100, and evenly between.
  /// The out-of-distribution classifier. It gives the log odds that the picture is a fingerprint at all.
  nn::DenseNetwork classifier;

  /// The place among the knots, times the chance that it is a fingerprint.
  [[nodiscard]] double score(std::span<const float> inputs) const;
};

std::vector<std::uint8_t> pack_calibrated_network(const CalibratedNetwork& networks);
CalibratedNetwork unpack_calibrated_network(FieldReader& parameters, std::size_t measures);

Predictor read_network(FieldReader& parameters, std::size_t measures);

}  // namespace ridgeq::model
