#include "core/model/support_vectors.hpp"

#include <cmath>

#include "core/base/portable_math.hpp"

namespace ridgeq::model {

std::vector<std::int8_t> SupportVectors::place_of(std::span<const double> values) const {
  std::vector<std::int8_t> place(centres.size());
  for (std::size_t measure = 0; measure < place.size(); ++measure) {
    const double scaled = (values[measure] - centres[measure]) * scales[measure];
    place[measure] = static_cast<std::int8_t>(std::lround(std::fmin(std::fmax(scaled, -127), 127)));
  }
  return place;
}

double SupportVectors::operator()(std::span<const double> values) const {
  const std::vector<std::int8_t> place = place_of(values);
  const std::int8_t* vector = vectors.data();
  double sum = bias;
  for (const float weight : weights) {
    int distance = 0;
    for (const std::int8_t coordinate : place) {
      const int difference = coordinate - *vector++;
      distance += difference * difference;
    }
    sum += weight * portable::exp(-double{gamma} * distance);
  }
  return sum;
}

std::vector<std::uint8_t> pack_support_vectors(const SupportVectors& regressor) {
  FieldWriter fields;
  fields.list(regressor.centres);
  fields.list(regressor.scales);
  fields.number(regressor.gamma);
  fields.number(regressor.bias);
  fields.list(regressor.weights);
  fields.list(regressor.vectors);
  return fields.bytes;
}

Predictor read_support_vectors(FieldReader& parameters, std::size_t measures) {
  SupportVectors regressor = {parameters.list<float>(),   parameters.list<float>(), parameters.number<float>(),
                              parameters.number<float>(), parameters.list<float>(), parameters.list<std::int8_t>()};
  if (regressor.centres.size() != measures || regressor.scales.size() != measures ||
      regressor.vectors.size() != regressor.weights.size() * measures) {
    damaged("its support vectors do not fit its measures");
  }
  return regressor;
}

}  // namespace ridgeq::model
