#include "network/network.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <opencv2/core.hpp>
#include <optional>
#include <string_view>

#include "ridgeq/error.hpp"

namespace ridgeq::network {
namespace {

constexpr std::string_view kSignature = "ridgeqN1";

Bytes take(Bytes& file, std::size_t count) {
  if (count > file.size()) throw Error("a built-in network is cut short; build again from a whole checkout");
  const Bytes taken = file.first(count);
  file = file.subspan(count);
  return taken;
}

Layer read_layer(Bytes& file) {
  Layer layer{};
  std::memcpy(&layer.shape, take(file, sizeof layer.shape).data(), sizeof layer.shape);
  const cv::Size size = layer.shape.weights_size();
  const cv::Mat halves(size, CV_16F, const_cast<std::uint8_t*>(take(file, size.area() * std::size_t{2}).data()));
  layer.weights = {size.width, size.height};
  halves.convertTo(cv::Mat1f(size.height, size.width, layer.weights.row(0)), CV_32F);
  return layer;
}

Tensor average(const Tensor& source) {
  Tensor mean({1, 1}, source.channels());
  float* sums = mean.at(0, 0);
  std::fill_n(sums, source.channels(), 0.F);
  const float share = 1 / static_cast<float>(source.size().area());
  for (int y = 0; y < source.size().height; ++y) {
    for (int x = 0; x < source.size().width; ++x) {
      for (int channel = 0; channel < source.channels(); ++channel) sums[channel] += share * source.at(x, y)[channel];
    }
  }
  return mean;
}

}  // namespace

Tensor::Tensor(cv::Size size, int channels)
    : size_(size), channels_(channels), values_((size.width + 2) * channels, size.height + 2) {
  for (const int y : {-1, size.height}) std::fill_n(at(-1, y), values_.width(), 0.F);
  for (int y = 0; y < size.height; ++y) {
    for (const int x : {-1, size.width}) std::fill_n(at(x, y), channels, 0.F);
  }
}

Tensor apply(const Layer& layer, const Tensor& source, const Tensor* addend) {
  const int stride = layer.shape.stride;
  Tensor result((source.size() + cv::Size(stride - 1, stride - 1)) / stride, layer.shape.outputs);
  convolve(layer, source, addend, result);
  return result;
}

std::vector<std::uint8_t> write_network(std::span<const Layer> layers) {
  std::vector<std::uint8_t> bytes(kSignature.begin(), kSignature.end());
  for (const Layer& layer : layers) {
    const auto shape = std::bit_cast<std::array<std::uint8_t, sizeof layer.shape>>(layer.shape);
    bytes.insert(bytes.end(), shape.begin(), shape.end());
    cv::Mat halves;
    cv::Mat1f(layer.weights.height(), layer.weights.width(), const_cast<float*>(layer.weights.row(0)))
        .convertTo(halves, CV_16F);
    bytes.insert(bytes.end(), halves.datastart, halves.dataend);
  }
  return bytes;
}

Network::Network(Bytes file) {
  if (!std::ranges::equal(take(file, kSignature.size()), kSignature)) {
    throw Error("a built-in network is of an unknown kind; build again from a whole checkout");
  }
  while (!file.empty()) layers_.push_back(read_layer(file));
}

Tensor Network::run(Tensor input) const {
  std::vector<std::optional<Tensor>> tensors(layers_.size() + 1);
  tensors[0] = std::move(input);
  for (auto layer = layers_.begin(); layer != layers_.end(); ++layer) {
    const Layer::Shape& shape = layer->shape;
    const Tensor& source = *tensors[shape.source];
    const Tensor* addend = shape.addend > 0 ? &*tensors[shape.addend] : nullptr;
    tensors[layer - layers_.begin() + 1] =
        shape.pools != 0 ? apply(*layer, average(source), addend) : apply(*layer, source, addend);
    // Memory that is freed early is used again while it is still in the cache.
    for (const int used : {shape.source, shape.addend}) {
      const auto reads = [&](const Layer& later) { return later.shape.source == used || later.shape.addend == used; };
      if (std::none_of(layer + 1, layers_.end(), reads)) tensors[used].reset();
    }
  }
  return std::move(*tensors.back());
}

}  // namespace ridgeq::network
