#pragma once

// Each kernel works on whole vectors, so it reads and writes up to kOverrun samples past `count`.

#include <span>

#include "codecs/wsq/format.hpp"

namespace ridgeq::codecs::wsq {

inline constexpr int kOverrun = 16;

struct Term {
  const float* samples = nullptr;
  float weight = 0;
};

/// Adds the products one by one, in order. That is NBIS's rounding, and so gives its pixels to the bit.
void weighted_sum(std::span<const Term> terms, int count, float* out);

/// Two sums of `count` samples, interleaved.
void interleaved_sums(std::span<const Term> even, std::span<const Term> odd, int count, float* out);

void dequantise(const std::int16_t* indices, int count, Quantisation::Bins bins, float bin_centre, float* out);

void to_pixels(const float* samples, int count, Levels levels, std::uint8_t* out);

}  // namespace ridgeq::codecs::wsq
