#include "lab/train/backpropagation.hpp"

#include <cstring>

#include <optional>

#include "lab/synth/vectorised.hpp"

namespace ridgeq::train {
namespace {

using nn::Layer;
using nn::Tensor;
using nn::zeros;

constexpr int kGroup = Layer::kChannelGroup;

RIDGEQ_VECTORISED void add(float* __restrict sums, const float* terms, int count) {
  for (int i = 0; i < count; ++i) sums[i] += terms[i];
}

/// The activation's slope follows from its result.
RIDGEQ_VECTORISED void through_activation(float* __restrict blame, const float* result, int count, bool is_smooth) {
  for (int i = 0; i < count; ++i) {
    const float square = result[i] * result[i];
    blame[i] = is_smooth ? blame[i] * square / (square + 0.25F) : result[i] > 0 ? blame[i] : 0;
  }
}

/// Adds to kGroup by kGroup `sums` the outer products of a group of inputs and a group of blames, along a row.
RIDGEQ_VECTORISED void add_products(float* __restrict sums, const float* inputs, int input_step, const float* blames,
                                    int blame_step, int cells) {
  using Group = float __attribute__((vector_size(kGroup * sizeof(float))));
  Group products[kGroup];
  std::memcpy(products, sums, sizeof products);
  for (int cell = 0; cell < cells; ++cell, inputs += input_step, blames += blame_step) {
    Group blame;
    std::memcpy(&blame, blames, sizeof blame);
#pragma GCC unroll 16
    for (int i = 0; i < kGroup; ++i) products[i] += inputs[i] * blame;
  }
  std::memcpy(sums, products, sizeof products);
}

Layer weight_gradient(const Layer& layer, const Tensor& source, const Tensor& blame) {
  const Layer::Shape& shape = layer.shape;
  const auto [width, height] = blame.size();
  const int pad = shape.kernel / 2;
  Layer gradient{shape};
  for (int y = 0; y < height; ++y) {
    for (int output = 0; output < shape.outputs; output += kGroup) {
      float* sums = gradient.weights.row(output / kGroup);
      for (int x = 0; x < width; ++x) {
        for (int i = 0; i < kGroup; ++i) sums[i] += blame.at(x, y)[output + i];
      }
      sums += kGroup;
      for (int row = 0; row < shape.kernel; ++row) {
        const float* inputs = source.at(-pad, y * shape.stride + row - pad);
        for (int tap = 0; tap < shape.kernel * shape.inputs; tap += kGroup, sums += kGroup * kGroup) {
          add_products(sums, inputs + tap, shape.stride * shape.inputs, blame.at(0, y) + output, shape.outputs, width);
        }
      }
    }
  }
  return gradient;
}

/// The blame of a layer with a stride of 2, at the cells of its source where its kernel was centred.
Tensor spread(const Tensor& blame, Size size) {
  Tensor wide = zeros(size, blame.channels());
  for (int y = 0; y < blame.size().height; ++y) {
    for (int x = 0; x < blame.size().width; ++x) std::copy_n(blame.at(x, y), blame.channels(), wide.at(2 * x, 2 * y));
  }
  return wide;
}

/// The blame of a skip connection's tensor, which may have been enlarged.
Tensor gather(const Tensor& blame, Size size) {
  const int step = size == blame.size() ? 1 : 2;
  Tensor narrow = zeros(size, blame.channels());
  for (int y = 0; y < blame.size().height; ++y) {
    for (int x = 0; x < blame.size().width; ++x) add(narrow.at(x / step, y / step), blame.at(x, y), blame.channels());
  }
  return narrow;
}

}  // namespace

Backpropagation::Backpropagation(const nn::Network& network) : layers_(network.layers) {
  for (const Layer& layer : layers_) {
    const Layer::Shape& shape = layer.shape;
    Layer& back = transposed_.emplace_back(Layer{{0, 0, shape.outputs, shape.inputs, shape.kernel, 1, 0, nn::kLinear}});
    const int taps = shape.kernel * shape.kernel;
    for (int tap = 0; tap < taps; ++tap) {
      for (int input = 0; input < shape.inputs; ++input) {
        for (int output = 0; output < shape.outputs; ++output)
          back.weight((taps - 1 - tap) * shape.outputs + output, input) =
              layer.weight(tap * shape.inputs + input, output);
      }
    }
  }
}

std::vector<Layer> Backpropagation::gradient(Tensor input, const Loss& loss) const {
  std::vector<Tensor> tensors;
  tensors.reserve(layers_.size() + 1);
  tensors.push_back(std::move(input));
  for (const Layer& layer : layers_) {
    const Layer::Shape& shape = layer.shape;
    tensors.push_back(nn::apply(layer, tensors[shape.source], shape.skip > 0 ? &tensors[shape.skip] : nullptr));
  }

  std::vector<std::optional<Tensor>> blames(tensors.size());
  loss(tensors.back());
  blames.back() = std::move(tensors.back());
  std::vector<Layer> gradient;
  for (std::size_t n = layers_.size(); n-- > 0;) {
    const Layer::Shape& shape = layers_[n].shape;
    const Tensor& source = tensors[shape.source];
    Tensor blame = std::move(*blames[n + 1]);
    for (int y = 0; shape.activation != nn::kLinear && y < blame.size().height; ++y) {
      through_activation(blame.at(0, y), tensors[n + 1].at(0, y), blame.size().width * shape.outputs,
                         shape.activation == nn::kSmoothRelu);
    }
    gradient.insert(gradient.begin(), weight_gradient(layers_[n], source, blame));
    if (shape.skip > 0) blames[shape.skip] = gather(blame, tensors[shape.skip].size());
    if (shape.source == 0) continue;

    if (shape.stride == 2) blame = spread(blame, source.size());
    std::optional<Tensor>& so_far = blames[shape.source];
    Tensor total(source.size(), shape.inputs);
    convolve(transposed_[n], blame, so_far ? &*so_far : nullptr, total);
    so_far = std::move(total);
  }
  return gradient;
}

}  // namespace ridgeq::train
