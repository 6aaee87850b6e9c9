#include <algorithm>

#include "core/nn/network.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/nn/convolve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::nn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each lane holds one output channel and adds its products in the file's order, never fused. So the width of a vector
// changes only how many sums grow at once, and every target gives the same bits.

constexpr int kGroup = Layer::kChannelGroup;
using Floats = hn::CappedTag<float, kGroup>;
constexpr int kLanes = hn::MaxLanes(Floats());
/// As many sums as fit in the registers beside the weights.
constexpr int kSums = kLanes == kGroup ? 18 : 12;

struct Convolution {
  const Layer& layer;
  const Tensor& source;
  const Tensor* skip;
  Tensor& result;
};

/// `kVectors` vectors of outputs from `channel` on, for `kCells` cells from the `first` on, in reading order.
template <int kVectors, int kCells>
HWY_INLINE void convolve_tile(const Convolution& job, int channel, int first) {
  const Floats d;
  const Layer::Shape& shape = job.layer.shape;
  const Size size = job.result.size();
  const int pad = shape.kernel / 2;

  struct Coordinates {
    int x, y;
  };
  Coordinates cells[kCells];
  const float* inputs[kCells];
  Coordinates next{first % size.width, first / size.width};
  for (int cell = 0; cell < kCells; ++cell) {
    cells[cell] = next;
    inputs[cell] = job.source.at(next.x * shape.stride - pad, next.y * shape.stride - pad);
    // Past the end, the last cell is worked out again.
    if (first + cell + 1 < size.area() && ++next.x == size.width) next = {0, next.y + 1};
  }

  const float* weights[kVectors];
  hn::Vec<Floats> sums[kVectors][kCells];
#pragma GCC unroll 4
  for (int v = 0; v < kVectors; ++v) {
    weights[v] = &job.layer.weights((channel + v * kLanes) % kGroup, (channel + v * kLanes) / kGroup);
#pragma GCC unroll 12
    for (int cell = 0; cell < kCells; ++cell) sums[v][cell] = hn::Load(d, weights[v]);
  }

  std::ptrdiff_t tap = kGroup;
  for (int row = 0; row < shape.kernel; ++row) {
    const std::ptrdiff_t begin = row * job.source.stride();
    const std::ptrdiff_t end = begin + shape.kernel * shape.inputs;
    for (std::ptrdiff_t i = begin; i < end; ++i, tap += kGroup) {
#pragma GCC unroll 12
      for (int cell = 0; cell < kCells; ++cell) {
        const auto input = hn::Set(d, inputs[cell][i]);
#pragma GCC unroll 4
        for (int v = 0; v < kVectors; ++v) {
          sums[v][cell] = hn::Add(sums[v][cell], hn::Mul(input, hn::Load(d, weights[v] + tap)));
        }
      }
    }
  }

  const Size added = job.skip != nullptr ? job.skip->size() : size;
  const int shrink = added == size ? 0 : added.area() == 1 ? 30 : 1;
  const auto floor = hn::Set(d, shape.activation == kRelu ? 0 : hwy::LowestValue<float>());
#pragma GCC unroll 12
  for (int cell = 0; cell < kCells; ++cell) {
    const auto [x, y] = cells[cell];
    const float* skip = job.skip != nullptr ? job.skip->at(x >> shrink, y >> shrink) + channel : nullptr;
    float* result = job.result.at(x, y) + channel;
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      const auto sum = skip != nullptr ? hn::Add(sums[v][cell], hn::Load(d, skip + v * kLanes)) : sums[v][cell];
      hn::Store(hn::Max(sum, floor), d, result + v * kLanes);
    }
  }
}

template <int kVectors>
void convolve_channels(const Convolution& job, int channel) {
  constexpr int kCells = std::min(kSums / kVectors, 8);
  for (int first = 0; first < job.result.size().area(); first += kCells) {
    convolve_tile<kVectors, kCells>(job, channel, first);
  }
}

void convolve(const Layer& layer, const Tensor& source, const Tensor* skip, Tensor& result) {
  const Convolution job{layer, source, skip, result};
  const int vectors = layer.shape.outputs / kLanes;
  const int together = vectors % 3 == 0 ? 3 : vectors % 2 == 0 ? 2 : 1;
  const auto run = together == 3 ? convolve_channels<3> : together == 2 ? convolve_channels<2> : convolve_channels<1>;
  for (int vector = 0; vector < vectors; vector += together) run(job, vector * kLanes);
  const Floats d;
  for (int y = 0; layer.shape.activation == kSmoothRelu && y < result.size().height; ++y) {
    for (float* values = result.at(0, y); values != result.at(result.size().width, y); values += kLanes) {
      const auto sums = hn::Load(d, values);
      hn::Store((sums + hn::Sqrt(sums * sums + hn::Set(d, 1))) * hn::Set(d, 0.5F), d, values);
    }
  }
}

}  // namespace ridgeq::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::nn {

HWY_EXPORT(convolve);

void convolve(const Layer& layer, const Tensor& source, const Tensor* skip, Tensor& result) {
  HWY_DYNAMIC_DISPATCH(convolve)(layer, source, skip, result);
}

}  // namespace ridgeq::nn
#endif
