#include "io/base64.hpp"

#include <algorithm>
#include <array>

namespace ridgeq::io {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t kPassedOver = 64;
constexpr std::uint8_t kInvalid = 65;

constexpr auto kValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kInvalid);
  for (std::uint8_t value = 0; const char digit : kDigits) values[digit] = value++;
  values['-'] = values['+'];
  values['_'] = values['/'];
  for (const char letter : std::string_view("= \t\r\n")) values[letter] = kPassedOver;
  return values;
}();

}  // namespace

std::string base64(Bytes bytes) {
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

std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  unsigned window = 0;
  int held = 0;
  for (const char letter : text) {
    const std::uint8_t value = kValues[static_cast<std::uint8_t>(letter)];
    if (value == kInvalid) return std::nullopt;
    if (value == kPassedOver) continue;
    window = window << 6 | value;
    if ((held += 6) >= 8) bytes.push_back(window >> (held -= 8));
  }
  return bytes;
}

}  // namespace ridgeq::io
