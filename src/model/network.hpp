#pragma once

#include <vector>

#include "model/fields.hpp"
#include "model/predictor.hpp"

namespace ridgeq::model {

inline constexpr char kNetworkKind[] = "network";

/// A small network with one hidden layer, which may be empty, beside a straight path from each input to each output.
struct Network {
  static constexpr float kFarthest = 4;  ///< In deviations. Inputs are held within it, so nothing odd is extrapolated.

  std::vector<float> means;
  std::vector<float> deviations;
  /// A row for each input and a last one of biases, with a column for each hidden unit.
  std::vector<float> hidden;
  /// A row for each output: the weights of the inputs, of the hidden units, and a bias.
  std::vector<float> last;

  [[nodiscard]] std::size_t inputs() const { return means.size(); }
  [[nodiscard]] std::size_t units() const { return hidden.size() / (inputs() + 1); }
  [[nodiscard]] std::size_t row() const { return inputs() + units() + 1; }
  [[nodiscard]] std::size_t outputs() const { return last.size() / row(); }

  /// Sets `state` to what a row of `last` weighs: the standardised inputs, the hidden units, and 1.
  void activate(std::span<const float> values, std::vector<float>& state) const;
  [[nodiscard]] float output(std::size_t index, std::span<const float> state) const;
  /// The first output.
  [[nodiscard]] float operator()(std::span<const float> values) const;
};

float logistic(float odds);

/// What the kind `network` gives its Network for a measure: much the same below 1, and the logarithm of a count.
float network_input(double measure);

std::vector<std::uint8_t> pack_network(const Network& network);
Network unpack_network(FieldReader& parameters, std::size_t most_inputs);

/// What a model of the kind `network` holds.
struct Networks {
  Network utility;           ///< It may take fewer measures than the gate, and then the first.
  std::vector<float> marks;  ///< Its rising outputs that score 0, 100, and evenly between.
  Network gate;              ///< Gives the log odds that the picture is a fingerprint at all.

  /// The place among the marks, times the chance that it is a fingerprint.
  [[nodiscard]] double score(std::span<const float> inputs) const;
};

std::vector<std::uint8_t> pack_networks(const Networks& networks);
Networks unpack_networks(FieldReader& parameters, std::size_t measures);

Predictor read_network(FieldReader& parameters, std::size_t measures);

}  // namespace ridgeq::model
