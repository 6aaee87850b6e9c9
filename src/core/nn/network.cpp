#include "core/nn/network.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include <optional>
#include <string_view>

#include "ridgeq/error.hpp"

namespace ridgeq::nn {
namespace {

Bytes take(Bytes& file, std::size_t count) {
  if (count > file.size()) throw Error("a network is cut short; copy or make its file again");
  const Bytes taken = file.first(count);
  file = file.subspan(count);
  return taken;
}

/// The sign, exponent and fraction move into place, and the product corrects the exponent's bias.
float from_half(std::uint32_t half) {
  return std::bit_cast<float>((half & 0x8000) << 16 | (half & 0x7FFF) << 13) * 0x1p112F;
}

void read_halves(Bytes& file, float* values, std::size_t count) {
  const Bytes halves = take(file, 2 * count);
  for (std::size_t i = 0; i < count; ++i) values[i] = from_half(halves[2 * i] | halves[2 * i + 1] << 8);
}

Layer read_layer(Bytes& file, bool has_bytes) {
  constexpr std::size_t kGroup = Layer::kChannelGroup;
  Layer::Shape shape{};
  std::memcpy(&shape, take(file, sizeof shape).data(), sizeof shape);
  Layer layer{shape, FloatPlane(shape.weights_size())};
  for (int y = 0; y < layer.weights.height(); ++y) {
    float* weights = layer.weights.row(y);
    read_halves(file, weights, has_bytes ? kGroup : layer.weights.width());
    if (!has_bytes) continue;
    std::array<float, kGroup> steps{};
    read_halves(file, steps.data(), kGroup);
    const Bytes levels = take(file, layer.weights.width() - kGroup);
    for (std::size_t i = 0; i < levels.size(); i += kGroup) {
      for (std::size_t output = 0; output < kGroup; ++output)
        weights[kGroup + i + output] = steps[output] * static_cast<std::int8_t>(levels[i + output]);
    }
  }
  return layer;
}

Tensor average(const Tensor& source) {
  Tensor mean = zeros({1, 1}, source.channels());
  float* sums = mean.at(0, 0);
  const float share = 1 / static_cast<float>(source.size().area());
  for (int y = 0; y < source.size().height; ++y) {
    for (int x = 0; x < source.size().width; ++x) {
      for (int channel = 0; channel < source.channels(); ++channel) sums[channel] += share * source.at(x, y)[channel];
    }
  }
  return mean;
}

}  // namespace

Tensor::Tensor(Size size, int channels)
    : size_(size), channels_(channels), values_((size.width + 2) * channels, size.height + 2) {
  for (const int y : {-1, size.height}) std::fill_n(at(-1, y), values_.width(), 0.F);
  for (int y = 0; y < size.height; ++y) {
    for (const int x : {-1, size.width}) std::fill_n(at(x, y), channels, 0.F);
  }
}

Tensor zeros(Size size, int channels) {
  Tensor tensor(size, channels);
  for (int y = 0; y < size.height; ++y) std::fill_n(tensor.at(0, y), size.width * channels, 0.F);
  return tensor;
}

Tensor apply(const Layer& layer, const Tensor& source, const Tensor* skip) {
  const int stride = layer.shape.stride;
  const auto [width, height] = source.size();
  Tensor result(Size{width + stride - 1, height + stride - 1} / stride, layer.shape.outputs);
  convolve(layer, source, skip, result);
  return result;
}

Network Network::read(Bytes stored) {
  const Bytes signature = take(stored, kLayersSignature.size());
  const bool has_bytes = std::ranges::equal(signature, kByteLayersSignature);
  if (!has_bytes && !std::ranges::equal(signature, kLayersSignature))
    throw Error("a network is of an unknown kind; update ridgeq");
  Network network;
  while (!stored.empty()) network.layers.push_back(read_layer(stored, has_bytes));
  return network;
}

Tensor Network::run(Tensor input) const {
  std::vector<std::optional<Tensor>> tensors(layers.size() + 1);
  tensors[0] = std::move(input);
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    const Layer::Shape& shape = layer->shape;
    const Tensor& source = *tensors[shape.source];
    const Tensor* skip = shape.skip > 0 ? &*tensors[shape.skip] : nullptr;
    tensors[layer - layers.begin() + 1] =
        shape.pools != 0 ? apply(*layer, average(source), skip) : apply(*layer, source, skip);
    // Memory that is freed early is used again while it is still in the cache.
    for (const int used : {shape.source, shape.skip}) {
      const auto reads = [&](const Layer& later) { return later.shape.source == used || later.shape.skip == used; };
      if (std::none_of(layer + 1, layers.end(), reads)) tensors[used].reset();
    }
  }
  return std::move(*tensors.back());
}

}  // namespace ridgeq::nn
