#pragma once

#include <string_view>

#include "image/plane.hpp"

namespace ridgeq::codecs::png {

inline constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";

enum Filter : std::uint8_t { kNone, kSub, kUp, kAverage, kPaeth };
enum ColourType : std::uint8_t { kGrey = 0, kRgb = 2 };

}  // namespace ridgeq::codecs::png
