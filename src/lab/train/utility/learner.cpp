#include "lab/train/utility/learner.hpp"

namespace ridgeq::train {

model::Network fresh_network(synth::Random random, const Rows& rows, std::size_t units, std::size_t outputs) {
  constexpr double kLeastDeviation = 1e-3;
  const std::size_t inputs = rows.front().size();
  const auto count = static_cast<double>(rows.size());
  model::Network network;
  for (std::size_t i = 0; i < inputs; ++i) {
    double sum = 0;
    double squares = 0;
    for (const std::span<const float> row : rows) {
      sum += row[i];
      squares += row[i] * row[i];
    }
    const double variance = std::max(squares / count - sum * sum / (count * count), 0.0);
    network.means.push_back(static_cast<float>(sum / count));
    network.deviations.push_back(static_cast<float>(std::sqrt(variance) + kLeastDeviation));
  }
  network.hidden.resize((inputs + 1) * units);
  for (float& weight : network.hidden) weight = random.normal(0, 1 / std::sqrt(static_cast<float>(inputs)));
  network.last.resize(outputs * network.row());
  return network;
}

void rescale(model::Network& network, double gain, double offset) {
  for (float& weight : network.last) weight *= static_cast<float>(gain);
  network.last.back() += static_cast<float>(offset);
}

void Adam::step(std::vector<float>& weights, float rate) {
  constexpr float kMemory = 0.99F;
  unseen_ *= kMemory;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    mean_[i] += 0.1F * (gradient[i] - mean_[i]);
    square_[i] += (1 - kMemory) * (gradient[i] * gradient[i] - square_[i]);
    weights[i] -= rate * mean_[i] / (std::sqrt(square_[i] / (1 - unseen_)) + 1e-8F);
    gradient[i] = 0;
  }
}

Learner::Learner(model::Network start, float pull, const model::Network* anchor)
    : network(std::move(start)),
      pull_(pull),
      anchor_(anchor),
      hidden_(network.hidden.size()),
      last_(network.last.size()) {}

void Learner::blame(std::span<const float> state, std::size_t output, float slope) {
  const std::size_t inputs = network.inputs();
  const std::size_t units = network.units();
  const std::size_t first = output * state.size();
  for (std::size_t i = 0; i < state.size(); ++i) last_.gradient[first + i] += slope * state[i];

  // The biases' row takes each unit's slope as it is, and the inputs' rows take multiples of it.
  std::vector<float> slopes(units);
  for (std::size_t unit = 0; unit < units; ++unit) {
    const float square = state[inputs + unit] * state[inputs + unit];
    slopes[unit] = slope * network.last[first + inputs + unit] * square / (square + 0.25F);
  }
  for (std::size_t i = 0; i <= inputs; ++i) {
    const float input = i < inputs ? state[i] : 1;
    float* __restrict row = hidden_.gradient.data() + i * units;
    for (std::size_t unit = 0; unit < units; ++unit) row[unit] += input * slopes[unit];
  }
}

void Learner::step(float rate) {
  const auto advance = [&](Adam& adam, std::vector<float> model::Network::*layer) {
    std::vector<float>& weights = network.*layer;
    for (std::size_t i = 0; i < weights.size(); ++i)
      adam.gradient[i] += pull_ * (weights[i] - (anchor_ != nullptr ? (anchor_->*layer)[i] : 0));
    adam.step(weights, rate);
  };
  advance(hidden_, &model::Network::hidden);
  advance(last_, &model::Network::last);
}

}  // namespace ridgeq::train
