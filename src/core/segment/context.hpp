#pragma once

#include "core/nn/network.hpp"
#include "core/segment/zhu2006/primary.hpp"

namespace ridgeq::segment {

inline constexpr int kContextInputs = 16;

/// The first channels of the context network's result. The first two are log odds.
enum ContextOutput : std::uint8_t { kFinger, kResidue, kClarity, kDryness, kWetness, kContextOutputs };

/// A U-net from blocks of 8 pixels down to 128, where it sees the whole print, and back.
/// Source, skip, inputs, outputs, kernel, stride, pools, activation.
inline constexpr auto kContextLayers = std::to_array<nn::Layer::Shape>({
    {0, 0, kContextInputs, 16, 1, 1, 0, nn::kRelu},
    {1, 0, 16, 16, 3, 2, 0, nn::kRelu},
    {2, 0, 16, 32, 3, 2, 0, nn::kRelu},
    {3, 0, 32, 32, 3, 2, 0, nn::kRelu},
    {4, 0, 32, 32, 3, 2, 0, nn::kRelu},
    {5, 0, 32, 32, 3, 1, 0, nn::kRelu},
    {4, 6, 32, 32, 3, 1, 0, nn::kRelu},
    {3, 7, 32, 32, 3, 1, 0, nn::kRelu},
    {8, 0, 32, 16, 1, 1, 0, nn::kLinear},
    {2, 9, 16, 16, 3, 1, 0, nn::kRelu},
    {10, 0, 16, 16, 3, 1, 0, nn::kLinear},
    {1, 11, 16, 16, 3, 1, 0, nn::kRelu},
    {12, 0, 16, 16, 1, 1, 0, nn::kLinear},
});

/// What the context network sees of each block: from -2 to 2, and the same however the print is turned. Grey levels
/// are given against those of the print's strongest ridges.
nn::Tensor context_inputs(const Primary& primary);

/// Fills in all of `blocks` from `finger` on.
void judge_in_context(const nn::Network& network, const Primary& primary, Segmentation& blocks);

}  // namespace ridgeq::segment
