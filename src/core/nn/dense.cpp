#include "core/nn/dense.hpp"

namespace ridgeq::nn {
namespace {

enum DenseLayer : std::uint8_t { kHiddenLayer, kSkipLayer, kOutputLayer };

/// Further channels have weights of 0.
std::int16_t channels_for(std::size_t count) {
  constexpr std::size_t kGroup = Layer::kChannelGroup;
  return static_cast<std::int16_t>((std::max<std::size_t>(count, 1) + kGroup - 1) / kGroup * kGroup);
}

}  // namespace

Network DenseNetwork::network() const {
  const std::int16_t in = channels_for(inputs()), middle = channels_for(units()), out = channels_for(outputs());
  Network network;
  network.layers.push_back({{0, 0, in, middle, 1, 1, 0, kSmoothRelu}});
  network.layers.push_back({{0, 0, in, out, 1, 1, 0, kLinear}});
  network.layers.push_back({{1 + kHiddenLayer, 1 + kSkipLayer, middle, out, 1, 1, 0, kLinear}});
  const std::vector<float*> places = places_in(network.layers);
  for (std::size_t i = 0; i < places.size(); ++i) *places[i] = i < hidden.size() ? hidden[i] : last[i - hidden.size()];
  return network;
}

std::vector<float*> DenseNetwork::places_in(std::span<Layer> layers) const {
  const auto in = static_cast<int>(inputs()), middle = static_cast<int>(units()), out = static_cast<int>(outputs());
  std::vector<float*> places;
  places.reserve(hidden.size() + last.size());
  for (int input = 0; input <= in; ++input) {
    for (int unit = 0; unit < middle; ++unit)
      places.push_back(&layers[kHiddenLayer].weight(input < in ? input : -1, unit));
  }
  for (int output = 0; output < out; ++output) {
    for (int input = 0; input < in; ++input) places.push_back(&layers[kSkipLayer].weight(input, output));
    for (int unit = 0; unit <= middle; ++unit)
      places.push_back(&layers[kOutputLayer].weight(unit < middle ? unit : -1, output));
  }
  return places;
}

Tensor DenseNetwork::standardised(const Rows& rows) const {
  Tensor tensor = zeros({static_cast<int>(rows.size()), 1}, channels_for(inputs()));
  for (int x = 0; x < tensor.size().width; ++x) {
    for (std::size_t i = 0; i < inputs(); ++i)
      tensor.at(x, 0)[i] = std::clamp((rows[x][i] - means[i]) / deviations[i], -kFarthest, kFarthest);
  }
  return tensor;
}

}  // namespace ridgeq::nn
