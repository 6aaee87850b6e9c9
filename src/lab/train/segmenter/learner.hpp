#pragma once

#include <functional>
#include <span>
#include <vector>

#include "lab/synth/random.hpp"
#include "lab/train/segmenter/adam.hpp"
#include "network/network.hpp"

namespace ridgeq::train {

/// Trains a network::Network without pooling layers, by backpropagation.
class Learner {
 public:
  /// For each layer, laid out as its weights are.
  using Gradient = std::vector<std::vector<float>>;
  /// Replaces the network's result by the loss's gradient with respect to it.
  using Loss = std::function<void(network::Tensor& result)>;

  Learner(synth::Random random, std::span<const network::Layer::Shape> shapes, float rate, int steps);

  [[nodiscard]] Gradient gradient(network::Tensor input, const Loss& loss) const;

  /// One step against the sum of `batch`.
  void step(std::span<const Gradient> batch);

  /// What network::Network reads.
  [[nodiscard]] std::vector<std::uint8_t> file() const;

 private:
  void turn_layers();

  std::vector<network::Layer> layers_;
  std::vector<network::Layer> turned_;  ///< Each carries the gradient back through its layer.
  std::vector<Adam> optimisers_;
};

}  // namespace ridgeq::train
