#pragma once

#include "lab/synth/random.hpp"
#include "model/network.hpp"

namespace ridgeq::train {

using Rows = std::vector<std::span<const float>>;

/// An untrained network whose inputs are standardised over `rows`.
model::Network fresh_network(synth::Random random, const Rows& rows, std::size_t units, std::size_t outputs);

/// Makes the one output `gain` times as large, and then adds `offset`.
void rescale(model::Network& network, double gain, double offset);

/// Adam's steps on a list of weights.
class Adam {
 public:
  explicit Adam(std::size_t size) : gradient(size), mean_(size), square_(size) {}

  /// Also clears the gradient.
  void step(std::vector<float>& weights, float rate);

  std::vector<float> gradient;

 private:
  std::vector<float> mean_;
  std::vector<float> square_;
  float unseen_ = 1;
};

/// Trains a network by gradient descent, on one thread, so that the result depends on the seed alone.
class Learner {
 public:
  /// `pull` draws each weight towards its value in `anchor`, or else towards 0.
  Learner(model::Network start, float pull, const model::Network* anchor = nullptr);

  /// Notes that the loss grows by `slope` with an output, in a state that Network::activate gave.
  void blame(std::span<const float> state, std::size_t output, float slope);

  void step(float rate);

  model::Network network;

 private:
  float pull_;
  const model::Network* anchor_;
  Adam hidden_;
  Adam last_;
};

}  // namespace ridgeq::train
