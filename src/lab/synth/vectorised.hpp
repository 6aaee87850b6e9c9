#pragma once

#include <algorithm>
#include <cstdint>

/// Marks a loop over a row's pixels, which the compiler vectorises once more for wider processors. Pixels are
/// independent and no operation is fused, so every version gives the same result.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define RIDGEQ_VECTORISED __attribute__((flatten, target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#else
#define RIDGEQ_VECTORISED
#endif

namespace ridgeq::synth {

/// Rounds down. Unlike cv::saturate_cast, it vectorises.
inline std::uint8_t to_byte(float level) { return static_cast<std::uint8_t>(std::min(std::max(level, 0.F), 255.F)); }

}  // namespace ridgeq::synth
