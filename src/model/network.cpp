#include "model/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ridgeq::model {

void Network::activate(std::span<const float> values, std::vector<float>& state) const {
  const std::size_t count = units();
  state.resize(inputs() + count + 1);
  float* __restrict sums = state.data() + inputs();
  std::copy_n(hidden.data() + inputs() * count, count, sums);
  for (std::size_t i = 0; i < inputs(); ++i) {
    const float input = state[i] = std::clamp((values[i] - means[i]) / deviations[i], -kFarthest, kFarthest);
    const float* weights = hidden.data() + i * count;
    for (std::size_t unit = 0; unit < count; ++unit) sums[unit] += input * weights[unit];
  }
  // A smooth rectifier: scores then have no kinks.
  for (std::size_t unit = 0; unit < count; ++unit)
    sums[unit] = (sums[unit] + std::sqrt(sums[unit] * sums[unit] + 1)) / 2;
  state.back() = 1;
}

float Network::output(std::size_t index, std::span<const float> state) const {
  return std::inner_product(state.begin(), state.end(), last.data() + index * state.size(), 0.F);
}

float logistic(float odds) { return 1 / (1 + std::exp(-odds)); }

float network_input(double measure) { return static_cast<float>(std::asinh(measure)); }

std::vector<std::uint8_t> pack_network(const Network& network) {
  FieldWriter fields;
  for (const auto* list : {&network.means, &network.deviations, &network.hidden, &network.last}) fields.list(*list);
  return fields.bytes;
}

Network unpack_network(FieldReader& parameters, std::size_t inputs) {
  Network network{parameters.list<float>(), parameters.list<float>(), parameters.list<float>(),
                  parameters.list<float>()};
  if (network.means.size() != inputs || network.deviations.size() != inputs ||
      network.hidden.size() % (inputs + 1) != 0 || network.last.empty() || network.last.size() % network.row() != 0) {
    damaged("its network's layers do not fit together");
  }
  return network;
}

Predictor read_network(FieldReader& parameters, std::size_t measures) {
  return [network = unpack_network(parameters, measures)](std::span<const double> values) {
    std::vector<float> inputs(values.size());
    std::ranges::transform(values, inputs.begin(), network_input);
    std::vector<float> state;
    network.activate(inputs, state);
    return 100.0 * logistic(network.output(0, state));
  };
}

}  // namespace ridgeq::model
