#pragma once

#include <span>

#include "codecs/wsq/bands.hpp"
#include "codecs/wsq/format.hpp"
#include "core/image/plane.hpp"

namespace ridgeq::codecs::wsq {

/// The bin widths of the specification's encoder number two, for about `bits_per_pixel` before entropy coding.
Quantisation choose_bins(std::span<const Plane<float>> subbands, const Band& tree, double bits_per_pixel);

/// Adds the subband's bin indices, row by row.
void quantise(const Plane<float>& subband, Quantisation::Bins bins, std::vector<std::int16_t>& indices);

}  // namespace ridgeq::codecs::wsq
