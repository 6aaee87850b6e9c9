#pragma once

#include <cstdint>
#include <span>

/// Declares `ridgeq::embedded::symbol()`, which returns the bytes that CMake's ridgeq_embed compiled in.
#define RIDGEQ_EMBEDDED(symbol)           \
  namespace ridgeq::embedded {            \
  std::span<const std::uint8_t> symbol(); \
  }
