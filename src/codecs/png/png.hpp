#pragma once

#include <string_view>

#include "core/image/plane.hpp"

namespace ridgeq::codecs::png {

inline constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";

enum Filter : std::uint8_t { kNone, kSub, kUp, kAverage, kPaeth };
enum ColourType : std::uint8_t { kGrey = 0, kRgb = 2 };

/// Bytes after the last row that `unfilter` may read.
inline constexpr int kUnfilterSlack = 64;

/// Restores an 8-bit grey image from its inflated rows, each of which starts with its filter.
void unfilter(const std::uint8_t* rows, View<std::uint8_t> image);

}  // namespace ridgeq::codecs::png
