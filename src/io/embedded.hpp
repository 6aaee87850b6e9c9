#pragma once

#include <cstdint>
#include <span>

/// Defines `symbol()`, which returns the bytes that CMake's ridgeq_embed linked in under that name.
#define RIDGEQ_EMBEDDED(symbol)                                                     \
  extern "C" const std::uint8_t ridgeq_##symbol##_begin[], ridgeq_##symbol##_end[]; \
  inline std::span<const std::uint8_t> symbol() { return {ridgeq_##symbol##_begin, ridgeq_##symbol##_end}; }
