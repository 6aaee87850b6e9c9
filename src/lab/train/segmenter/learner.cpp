#include "lab/train/segmenter/learner.hpp"

#include <cstring>
#include <opencv2/core.hpp>
#include <optional>

#include "lab/synth/vectorised.hpp"

namespace ridgeq::train {
namespace {

using network::Layer;
using network::Tensor;

constexpr int kGroup = Layer::kChannelGroup;

Plane<float> weights_for(const Layer::Shape& shape) {
  return {shape.weights_size().width, shape.weights_size().height, 0};
}

std::size_t count_of(const Layer& layer) { return layer.weights.stride() * layer.weights.height(); }

Tensor zeros(cv::Size size, int channels) {
  Tensor tensor(size, channels);
  for (int y = 0; y < size.height; ++y) std::fill_n(tensor.at(0, y), size.width * channels, 0.F);
  return tensor;
}

RIDGEQ_VECTORISED void add(float* __restrict sums, const float* terms, int count) {
  for (int i = 0; i < count; ++i) sums[i] += terms[i];
}

RIDGEQ_VECTORISED void stop_at_zeros(float* __restrict blame, const float* result, int count) {
  for (int i = 0; i < count; ++i) blame[i] = result[i] > 0 ? blame[i] : 0;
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

std::vector<float> weight_gradient(const Layer& layer, const Tensor& source, const Tensor& blame) {
  const Layer::Shape& shape = layer.shape;
  const auto [width, height] = blame.size();
  const int pad = shape.kernel / 2;
  std::vector<float> gradient(count_of(layer));
  for (int y = 0; y < height; ++y) {
    for (int output = 0; output < shape.outputs; output += kGroup) {
      float* sums = &gradient[output / kGroup * layer.weights.stride()];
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
Tensor spread(const Tensor& blame, cv::Size size) {
  Tensor wide = zeros(size, blame.channels());
  for (int y = 0; y < blame.size().height; ++y) {
    for (int x = 0; x < blame.size().width; ++x) std::copy_n(blame.at(x, y), blame.channels(), wide.at(2 * x, 2 * y));
  }
  return wide;
}

/// The blame of an addend that was enlarged.
Tensor gather(const Tensor& blame, cv::Size size) {
  Tensor narrow = zeros(size, blame.channels());
  for (int y = 0; y < blame.size().height; ++y) {
    for (int x = 0; x < blame.size().width; ++x) add(narrow.at(x / 2, y / 2), blame.at(x, y), blame.channels());
  }
  return narrow;
}

}  // namespace

Learner::Learner(synth::Random random, std::span<const Layer::Shape> shapes, float rate, int steps) {
  for (const Layer::Shape& shape : shapes) {
    Layer& layer = layers_.emplace_back(Layer{shape, weights_for(shape)});
    const float gain = &shape == &shapes.back() ? 0.1F : 1;
    const float deviation = gain / std::sqrt(static_cast<float>(shape.kernel * shape.kernel * shape.inputs));
    for (int group = 0; group < layer.weights.height(); ++group) {
      for (int i = 0; i < layer.weights.width(); ++i)
        layer.weights(i, group) = i < kGroup ? 0.1F : random.normal(0, deviation);
    }
    optimisers_.emplace_back(count_of(layer), rate, steps);
    const Layer::Shape back{0, 0, shape.outputs, shape.inputs, shape.kernel, 1, 0, 0};
    turned_.push_back({back, weights_for(back)});
  }
  turn_layers();
}

void Learner::turn_layers() {
  for (std::size_t n = 0; n < layers_.size(); ++n) {
    const Layer::Shape& shape = layers_[n].shape;
    const int taps = shape.kernel * shape.kernel;
    for (int tap = 0; tap < taps; ++tap) {
      for (int input = 0; input < shape.inputs; ++input) {
        for (int output = 0; output < shape.outputs; ++output) {
          turned_[n].weights((1 + (taps - 1 - tap) * shape.outputs + output) * kGroup + input % kGroup,
                             input / kGroup) =
              layers_[n].weights((1 + tap * shape.inputs + input) * kGroup + output % kGroup, output / kGroup);
        }
      }
    }
  }
}

Learner::Gradient Learner::gradient(Tensor input, const Loss& loss) const {
  std::vector<Tensor> tensors;
  tensors.reserve(layers_.size() + 1);
  tensors.push_back(std::move(input));
  for (const Layer& layer : layers_) {
    const Layer::Shape& shape = layer.shape;
    tensors.push_back(
        network::apply(layer, tensors[shape.source], shape.addend > 0 ? &tensors[shape.addend] : nullptr));
  }

  std::vector<std::optional<Tensor>> blames(tensors.size());
  loss(tensors.back());
  blames.back() = std::move(tensors.back());
  Gradient gradient(layers_.size());
  for (std::size_t n = layers_.size(); n-- > 0;) {
    const Layer::Shape& shape = layers_[n].shape;
    const Tensor& source = tensors[shape.source];
    Tensor blame = std::move(*blames[n + 1]);
    for (int y = 0; shape.rectifies != 0 && y < blame.size().height; ++y) {
      stop_at_zeros(blame.at(0, y), tensors[n + 1].at(0, y), blame.size().width * shape.outputs);
    }
    gradient[n] = weight_gradient(layers_[n], source, blame);
    if (shape.addend > 0) blames[shape.addend] = gather(blame, tensors[shape.addend].size());
    if (shape.source == 0) continue;

    if (shape.stride == 2) blame = spread(blame, source.size());
    std::optional<Tensor>& so_far = blames[shape.source];
    Tensor total(source.size(), shape.inputs);
    convolve(turned_[n], blame, so_far ? &*so_far : nullptr, total);
    so_far = std::move(total);
  }
  return gradient;
}

void Learner::step(std::span<const Gradient> batch) {
  for (std::size_t n = 0; n < layers_.size(); ++n) {
    std::vector<float> sum(count_of(layers_[n]));
    for (const Gradient& gradient : batch) add(sum.data(), gradient[n].data(), static_cast<int>(sum.size()));
    optimisers_[n].step(layers_[n].weights.row(0), sum.data());
  }
  turn_layers();
}

std::vector<std::uint8_t> Learner::file() const { return network::write_network(layers_); }

}  // namespace ridgeq::train
