#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "ridgeq/image.hpp"

namespace ridgeq::io {

inline std::string base64(Bytes bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    unsigned bits = 0;
    for (std::size_t byte = 0; byte < count; ++byte) bits |= unsigned{bytes[start + byte]} << (16 - 8 * byte);
    for (std::size_t digit = 0; digit <= count; ++digit)
      text[start / 3 * 4 + digit] = kDigits[bits >> (18 - 6 * digit) & 63];
  }
  return text;
}

}  // namespace ridgeq::io
