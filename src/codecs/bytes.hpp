#pragma once

#include <string_view>
#include <vector>

#include "codecs/decoding.hpp"

namespace ridgeq::codecs {

inline std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Reads a file from front to back. Reading past its end fails as a cut-off file.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  [[nodiscard]] Bytes rest() const { return rest_; }
  [[nodiscard]] bool empty() const { return rest_.empty(); }

  Bytes take(std::size_t count) {
    if (count > rest_.size()) cut_off();
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  void skip(std::size_t count) { take(count); }

  std::uint8_t u8() { return take(1)[0]; }
  std::uint16_t u16() { return big_endian(2); }
  std::uint32_t u32() { return big_endian(4); }

  std::uint64_t big_endian(int bytes) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : take(bytes)) value = value << 8 | byte;
    return value;
  }

  std::uint32_t little_endian(int bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= std::uint32_t{u8()} << (8 * i);
    return value;
  }

  /// The body of a JPEG or WSQ marker segment, whose length counts itself.
  ByteReader segment() { return counted(2); }

  /// The body of a record's block, whose length counts itself.
  ByteReader block() { return counted(4); }

 private:
  ByteReader counted(int length_size) {
    const auto length = static_cast<std::int64_t>(big_endian(length_size));
    require(length >= length_size, "a part shorter than its header");
    return ByteReader(take(length - length_size));
  }

  Bytes rest_;
};

/// Builds a file from big-endian numbers.
struct ByteWriter {
  void u8(unsigned value) { bytes.push_back(static_cast<std::uint8_t>(value)); }

  void u16(unsigned value) {
    u8(value >> 8);
    u8(value);
  }

  void u32(std::uint32_t value) {
    u16(value >> 16);
    u16(value);
  }

  void append(Bytes more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
  void append(std::string_view text) { bytes.insert(bytes.end(), text.begin(), text.end()); }

  std::vector<std::uint8_t> bytes;
};

}  // namespace ridgeq::codecs
