#pragma once

#include "core/nn/network.hpp"

namespace ridgeq {

/// By row, column and channel, as PyTorch gets it.
inline void copy_out(const nn::Tensor& input, float* out) {
  const Size size = input.size();
  for (int y = 0; y < size.height; ++y) out = std::copy_n(input.at(0, y), size.width * input.channels(), out);
}

}  // namespace ridgeq
