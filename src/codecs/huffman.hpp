#pragma once

// The entropy coding that WSQ took over from JPEG.

#include <array>
#include <cstring>
#include <vector>

#include "codecs/bytes.hpp"

namespace ridgeq::codecs {

inline constexpr int kLongestCode = 16;

/// A canonical code, as files hold it.
struct HuffmanTable {
  static HuffmanTable read(ByteReader& reader);

  /// The shortest code for symbols of these frequencies, in which no code is all ones.
  static HuffmanTable fit(const std::array<std::int64_t, 256>& frequencies);

  void write(ByteWriter& writer) const;

  /// Calls `visit(symbol, code, length)` for each symbol.
  template <typename Visit>
  void for_each_code(const Visit& visit) const {
    unsigned code = 0;
    auto symbol = symbols.begin();
    for (int length = 1; length <= kLongestCode; ++length, code *= 2) {
      require(code + counts[length - 1] <= 1U << length, "a Huffman table with too many codes");
      for (int i = 0; i < counts[length - 1]; ++i) visit(*symbol++, code++, length);
    }
  }

  std::array<std::uint8_t, kLongestCode> counts{};  ///< Of the codes of each length.
  std::vector<std::uint8_t> symbols;                ///< In the order of their codes.
};

/// Takes the coded bytes up to the next marker, without their stuffing, and adds the padding that BitReader needs.
std::vector<std::uint8_t> take_coded_bytes(ByteReader& reader);

/// The next marker's code, after any fill bytes.
int take_marker(ByteReader& reader);

/// Reads bits from the high end. The caller checks `bits_left` at least every 32 bits.
class BitReader {
 public:
  static constexpr int kPadding = 24;

  explicit BitReader(const std::vector<std::uint8_t>& coded_bytes)
      : next_(coded_bytes.data()), bits_left_(8 * (std::ssize(coded_bytes) - kPadding)) {}

  /// Negative once more were read than there are.
  [[nodiscard]] std::int64_t bits_left() const { return bits_left_; }

  /// Makes at least 56 bits ready for the calls below.
  void refill() {
    std::uint64_t word = 0;
    std::memcpy(&word, next_, sizeof word);
    window_ |= __builtin_bswap64(word) >> held_;
    next_ += (63 - held_) >> 3;
    held_ |= 56;
  }

  [[nodiscard]] unsigned peek(int bits) const { return window_ >> (64 - bits); }

  void skip(int bits) {
    window_ <<= bits;
    held_ -= bits;
    bits_left_ -= bits;
  }

  /// 1 to 32 bits.
  unsigned take(int bits) {
    const unsigned value = peek(bits);
    skip(bits);
    return value;
  }

 private:
  const std::uint8_t* next_;
  std::int64_t bits_left_;
  std::uint64_t window_ = 0;
  int held_ = 0;
};

class HuffmanDecoder {
 public:
  static constexpr int kNoSymbol = 256;

  explicit HuffmanDecoder(const HuffmanTable& table);

  /// kNoSymbol for bits that start no code, of which it takes kLongestCode.
  int take_symbol(BitReader& bits) const {
    Entry entry = short_codes_[bits.peek(kShortCode)];
    if (entry.length == 0) [[unlikely]] {
      entry = find_long(bits.peek(kLongestCode));
    }
    bits.skip(entry.length);
    return entry.symbol;
  }

 private:
  static constexpr int kShortCode = 10;

  struct Entry {
    std::uint16_t length = 0;
    std::uint16_t symbol = 0;
  };

  struct LongCode {
    unsigned end = 0;  ///< The first kLongestCode bits that no longer start with it.
    Entry entry;
  };

  [[nodiscard]] Entry find_long(unsigned bits) const;

  std::array<Entry, 1 << kShortCode> short_codes_{};
  std::vector<LongCode> long_codes_;
};

/// Writes bits from the high end, and stuffs the bytes that look like markers.
class BitWriter {
 public:
  explicit BitWriter(ByteWriter& out) : out_(out) {}

  /// Up to 32 bits.
  void put(unsigned value, int bits) {
    window_ = window_ << bits | value;
    for (held_ += bits; held_ >= 8; held_ -= 8) {
      out_.u8(window_ >> (held_ - 8));
      if (out_.bytes.back() == 0xFF) out_.u8(0);
    }
  }

  void pad_with_ones() {
    const int bits = -held_ & 7;
    put((1U << bits) - 1, bits);
  }

 private:
  ByteWriter& out_;
  std::uint64_t window_ = 0;
  int held_ = 0;
};

}  // namespace ridgeq::codecs
