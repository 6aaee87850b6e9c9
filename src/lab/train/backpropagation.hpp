#pragma once

#include <functional>
#include <vector>

#include "core/nn/network.hpp"

namespace ridgeq::train {

/// Replaces a network's result by the loss's gradient with respect to it.
using Loss = std::function<void(nn::Tensor& result)>;

/// The gradients of a network without pooling layers, as its weights are now. Threads may share it.
class Backpropagation {
 public:
  explicit Backpropagation(const nn::Network& network);

  /// Layers of the network's shapes, with the gradient in place of each weight.
  [[nodiscard]] std::vector<nn::Layer> gradient(nn::Tensor input, const Loss& loss) const;

 private:
  const std::vector<nn::Layer>& layers_;
  std::vector<nn::Layer> transposed_;  ///< Each carries the gradient back through its layer.
};

}  // namespace ridgeq::train
