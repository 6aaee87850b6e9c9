#pragma once

#include <functional>
#include <span>
#include <vector>

namespace ridgeq::train {

/// Weights that are learnt at one rate.
struct Parameters {
  std::span<float> weights;
  float rate = 0;
  float decay = 0;  ///< The share of each weight that is lost at a rate of 1.
  std::vector<float> gradient = std::vector<float>(weights.size());
};

/// The training loop of every network: Kingma and Ba's Adam (2015), at a rate that warms up and then falls along a
/// cosine. Before each step, `add_gradients` adds the loss's gradients for one batch to the parameters', which are 0.
void descend(std::span<Parameters> parameters, int steps, const std::function<void(int step)>& add_gradients);

}  // namespace ridgeq::train
