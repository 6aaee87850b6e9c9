#include "core/model/linear.hpp"

#include <numeric>

namespace ridgeq::model {

std::vector<std::uint8_t> pack_linear(double bias, const std::vector<double>& weights) {
  FieldWriter fields;
  fields.number(bias);
  fields.list(weights);
  return fields.bytes;
}

Predictor read_linear(FieldReader& parameters, std::size_t measures) {
  const auto bias = parameters.number<double>();
  std::vector<double> weights = parameters.list<double>();
  if (weights.size() != measures) damaged("it does not have one weight for each measure");
  return [bias, weights = std::move(weights)](std::span<const double> values) {
    return std::inner_product(weights.begin(), weights.end(), values.begin(), bias);
  };
}

}  // namespace ridgeq::model
