#pragma once

#include "locate/network.hpp"
#include "segment/primary.hpp"

namespace ridgeq::segment {

inline constexpr int kContextInputs = 16;

/// The first channels of the context network's result. The first two are log odds.
enum ContextOutput : std::uint8_t { kFinger, kResidue, kClarity, kDryness, kWetness, kContextOutputs };

/// What the context network sees of each block: from -2 to 2, and the same however the print is turned. Grey levels
/// are given against those of the print's strongest ridges.
locate::Tensor context_inputs(const Primary& primary);

/// Fills in all of `blocks` from `finger` on.
void judge_in_context(const locate::Network& network, const Primary& primary, Segmentation& blocks);

}  // namespace ridgeq::segment
