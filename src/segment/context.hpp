#pragma once

#include "network/network.hpp"
#include "segment/primary.hpp"

namespace ridgeq::segment {

inline constexpr int kContextInputs = 16;

/// The first channels of the context network's result. The first two are log odds.
enum ContextOutput : std::uint8_t { kFinger, kResidue, kClarity, kDryness, kWetness, kContextOutputs };

/// A U-net from blocks of 8 pixels down to 128, where it sees the whole print, and back.
/// Source, addend, inputs, outputs, kernel, stride, pools, rectifies.
inline constexpr auto kContextLayers = std::to_array<network::Layer::Shape>({
    {0, 0, kContextInputs, 16, 1, 1, 0, 1},
    {1, 0, 16, 16, 3, 2, 0, 1},
    {2, 0, 16, 32, 3, 2, 0, 1},
    {3, 0, 32, 32, 3, 2, 0, 1},
    {4, 0, 32, 32, 3, 2, 0, 1},
    {5, 0, 32, 32, 3, 1, 0, 1},
    {4, 6, 32, 32, 3, 1, 0, 1},
    {3, 7, 32, 32, 3, 1, 0, 1},
    {8, 0, 32, 16, 1, 1, 0, 0},
    {2, 9, 16, 16, 3, 1, 0, 1},
    {10, 0, 16, 16, 3, 1, 0, 0},
    {1, 11, 16, 16, 3, 1, 0, 1},
    {12, 0, 16, 16, 1, 1, 0, 0},
});

/// What the context network sees of each block: from -2 to 2, and the same however the print is turned. Grey levels
/// are given against those of the print's strongest ridges.
network::Tensor context_inputs(const Primary& primary);

/// Fills in all of `blocks` from `finger` on.
void judge_in_context(const network::Network& network, const Primary& primary, Segmentation& blocks);

}  // namespace ridgeq::segment
