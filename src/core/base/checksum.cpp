#include "core/base/checksum.hpp"

#include <array>

namespace ridgeq {
namespace {

constexpr std::size_t kSlice = 16;

/// Table n holds what each byte adds to the checksum when n more bytes follow it.
constexpr auto kTables = [] {
  std::array<std::array<std::uint32_t, 256>, kSlice> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * 0xEDB88320);
      table[byte] = crc;
    }
  }
  return tables;
}();

}  // namespace

std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= kSlice; bytes = bytes.subspan(kSlice)) {
    std::uint32_t next = 0;
    for (std::size_t i = 4; i < kSlice; ++i) next ^= kTables[kSlice - 1 - i][bytes[i]];
    for (std::size_t i = 0; i < 4; ++i) next ^= kTables[kSlice - 1 - i][bytes[i] ^ ((crc >> (8 * i)) & 255)];
    crc = next;
  }
  for (const std::uint8_t byte : bytes) crc = (crc >> 8) ^ kTables[0][(crc ^ byte) & 255];
  return ~crc;
}

}  // namespace ridgeq
