#include "model/network.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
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

float Network::operator()(std::span<const float> values) const {
  std::vector<float> state;
  activate(values, state);
  return output(0, state);
}

float logistic(float odds) { return 1 / (1 + std::exp(-odds)); }

float network_input(double measure) { return static_cast<float>(std::asinh(measure)); }

std::vector<std::uint8_t> pack_network(const Network& network) {
  FieldWriter fields;
  for (const auto* list : {&network.means, &network.deviations, &network.hidden, &network.last}) fields.list(*list);
  return fields.bytes;
}

Network unpack_network(FieldReader& parameters, std::size_t most_inputs) {
  Network network{parameters.list<float>(), parameters.list<float>(), parameters.list<float>(),
                  parameters.list<float>()};
  const std::size_t inputs = network.inputs();
  if (inputs > most_inputs || network.deviations.size() != inputs || network.hidden.size() % (inputs + 1) != 0 ||
      network.last.empty() || network.last.size() % network.row() != 0) {
    damaged("its network's layers do not fit together");
  }
  return network;
}

double Networks::score(std::span<const float> inputs) const {
  const float output = utility(inputs);
  const auto above = std::upper_bound(marks.begin() + 1, marks.end() - 1, output);
  const double share = std::clamp((output - above[-1]) / (*above - above[-1]), 0.F, 1.F);
  const double place = (static_cast<double>(above - marks.begin() - 1) + share) / static_cast<double>(marks.size() - 1);
  return 100 * place * logistic(gate(inputs));
}

std::vector<std::uint8_t> pack_networks(const Networks& networks) {
  FieldWriter fields{pack_network(networks.utility)};
  fields.list(networks.marks);
  std::ranges::copy(pack_network(networks.gate), std::back_inserter(fields.bytes));
  return fields.bytes;
}

Networks unpack_networks(FieldReader& parameters, std::size_t measures) {
  Networks networks{unpack_network(parameters, measures), parameters.list<float>(),
                    unpack_network(parameters, measures)};
  const std::vector<float>& marks = networks.marks;
  if (marks.size() < 2 || std::ranges::adjacent_find(marks, std::not_fn(std::less{})) != marks.end())
    damaged("its scale does not rise");
  return networks;
}

Predictor read_network(FieldReader& parameters, std::size_t measures) {
  return [networks = unpack_networks(parameters, measures)](std::span<const double> values) {
    std::vector<float> inputs(values.size());
    std::ranges::transform(values, inputs.begin(), network_input);
    return networks.score(inputs);
  };
}

}  // namespace ridgeq::model
