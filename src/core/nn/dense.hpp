#pragma once

#include <span>
#include <vector>

#include "core/nn/network.hpp"

namespace ridgeq::nn {

using Rows = std::vector<std::span<const float>>;

/// The weights, as model files hold them, of one hidden layer beside a skip connection from each input to each output.
/// It runs as a Network of 1 by 1 convolutions, with a cell for each row of inputs.
struct DenseNetwork {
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

  [[nodiscard]] Network network() const;
  /// Where `hidden`, and then `last`, lie in layers that are shaped as those of network().
  [[nodiscard]] std::vector<float*> places_in(std::span<Layer> layers) const;
  [[nodiscard]] Tensor standardised(const Rows& rows) const;

  /// Row i's outputs are at (i, 0).
  [[nodiscard]] Tensor run(const Rows& rows) const { return network().run(standardised(rows)); }
  /// The first output.
  [[nodiscard]] float operator()(std::span<const float> values) const { return *run({values}).at(0, 0); }
};

inline float logistic(float log_odds) { return 1 / (1 + portable::exp(-log_odds)); }

}  // namespace ridgeq::nn
