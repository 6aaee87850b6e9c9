#pragma once

#include <optional>

#include "codecs/bytes.hpp"

namespace ridgeq::codecs {

/// A tag, length and value of ASN.1's basic encoding rules, as smart cards and ISO/IEC 39794 use them.
struct Tlv {
  /// Takes the next element. Its length must be stated, as those formats require.
  static Tlv take(ByteReader& reader) {
    const std::uint32_t tag = take_tag(reader);
    return {tag, reader.take(take_length(reader))};
  }

  /// Whether `file` starts with an element of the first tag, which starts with one of the second. It may be cut off.
  static bool starts(Bytes file, std::uint32_t outer, std::uint32_t inner) {
    constexpr std::size_t kLongestStart = 12;
    if (file.size() < kLongestStart || (file[0] != outer && file[0] != outer >> 8)) return false;
    ByteReader reader(file);
    if (take_tag(reader) != outer || reader.rest()[0] == 0x80 || reader.rest()[0] > 0x84) return false;
    take_length(reader);
    return take_tag(reader) == inner;
  }

  /// Calls `visit` with each element within this one.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (ByteReader reader(value); !reader.empty();) visit(take(reader));
  }

  /// The first element within this one that has the tag; one without a value if there is none.
  [[nodiscard]] Tlv operator[](std::uint32_t wanted) const {
    for (ByteReader reader(value); !reader.empty();) {
      if (const Tlv inner = take(reader); inner.tag == wanted) return inner;
    }
    return {};
  }

  /// The value as a number from 0; nothing where there is none.
  [[nodiscard]] std::optional<int> number() const {
    if (value.empty()) return std::nullopt;
    require(value.size() <= 3, "a number out of range");
    return static_cast<int>(ByteReader(value).big_endian(static_cast<int>(value.size())));
  }

  std::uint32_t tag = 0;  ///< Its bytes as they stand, such as 0x7F61.
  Bytes value;

 private:
  static std::uint32_t take_tag(ByteReader& reader) {
    std::uint32_t tag = reader.u8();
    for (bool more = (tag & 0x1F) == 0x1F; more && tag >> 16 == 0; more = (tag & 0x80) != 0)
      tag = tag << 8 | reader.u8();
    return tag;
  }

  static std::size_t take_length(ByteReader& reader) {
    const int first = reader.u8();
    require(first != 0x80 && first <= 0x84, "an element without a length");
    return first < 0x80 ? first : reader.big_endian(first - 0x80);
  }
};

}  // namespace ridgeq::codecs
