#include "core/model/calibrated_network.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace ridgeq::model {

float network_input(double measure) { return static_cast<float>(portable::asinh(measure)); }

std::vector<std::uint8_t> pack_network(const nn::DenseNetwork& network) {
  FieldWriter fields;
  for (const auto* list : {&network.means, &network.deviations, &network.hidden, &network.last}) fields.list(*list);
  return fields.bytes;
}

nn::DenseNetwork unpack_network(FieldReader& parameters, std::size_t most_inputs) {
  nn::DenseNetwork network{parameters.list<float>(), parameters.list<float>(), parameters.list<float>(),
                           parameters.list<float>()};
  const std::size_t inputs = network.inputs();
  if (inputs > most_inputs || network.deviations.size() != inputs || network.hidden.size() % (inputs + 1) != 0 ||
      network.last.empty() || network.last.size() % network.row() != 0 ||
      std::max(network.units(), network.outputs()) > kMaxMeasures) {
    damaged("its network's layers do not fit together");
  }
  return network;
}

nn::DenseNetwork network_in(Bytes file, std::size_t most_inputs) {
  const ModelFile model = read_model_file(file);
  FieldReader parameters(model.parameters);
  return unpack_network(parameters, most_inputs);
}

nn::Network convolutions_in(Bytes file) { return nn::Network::read(read_model_file(file).parameters); }

double CalibratedNetwork::score(std::span<const float> inputs) const {
  const float output = utility(inputs);
  const auto above = std::upper_bound(knots.begin() + 1, knots.end() - 1, output);
  const double share = std::clamp((output - above[-1]) / (*above - above[-1]), 0.F, 1.F);
  const double place = (static_cast<double>(above - knots.begin() - 1) + share) / static_cast<double>(knots.size() - 1);
  return 100 * place * nn::logistic(classifier(inputs));
}

std::vector<std::uint8_t> pack_calibrated_network(const CalibratedNetwork& networks) {
  FieldWriter fields{pack_network(networks.utility)};
  fields.list(networks.knots);
  std::ranges::copy(pack_network(networks.classifier), std::back_inserter(fields.bytes));
  return fields.bytes;
}

CalibratedNetwork unpack_calibrated_network(FieldReader& parameters, std::size_t measures) {
  CalibratedNetwork networks{unpack_network(parameters, measures), parameters.list<float>(),
                             unpack_network(parameters, measures)};
  const std::vector<float>& knots = networks.knots;
  if (knots.size() < 2 || std::ranges::adjacent_find(knots, std::not_fn(std::less{})) != knots.end())
    damaged("its scale does not rise");
  return networks;
}

Predictor read_network(FieldReader& parameters, std::size_t measures) {
  return [networks = unpack_calibrated_network(parameters, measures)](std::span<const double> values) {
    std::vector<float> inputs(values.size());
    std::ranges::transform(values, inputs.begin(), network_input);
    return networks.score(inputs);
  };
}

}  // namespace ridgeq::model
