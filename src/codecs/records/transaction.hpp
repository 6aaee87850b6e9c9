#pragma once

// The structure of an ANSI/NIST-ITL transaction in the traditional encoding, of every edition (.an2, .eft).
#include <charconv>
#include <functional>

#include "codecs/bytes.hpp"

namespace ridgeq::codecs {

inline constexpr char kSubfieldEnd = '\x1E';
inline constexpr char kItemEnd = '\x1F';

/// The number with which `text` starts, after any spaces; 0 if none.
template <typename Number = int>
Number number_in(std::string_view text) {
  Number value = 0;
  std::from_chars(text.data() + std::min(text.find_first_not_of(' '), text.size()), text.data() + text.size(), value);
  return value;
}

/// Takes the text up to the next `separator` off the front, and that too.
std::string_view take_until(std::string_view& text, char separator);

/// Takes a subfield's next item, as a number.
inline int take_number(std::string_view& subfield) { return number_in(take_until(subfield, kItemEnd)); }

/// A record of fields such as "14.006:800". The first gives its length, and only the last may hold binary data.
class TaggedRecord {
 public:
  static constexpr int kData = 999;

  explicit TaggedRecord(ByteReader& reader);

  /// Empty if there is none.
  std::string_view operator[](int wanted) const;

 private:
  std::string_view fields_;
};

bool is_ansi_nist(Bytes file);

class Transaction {
 public:
  explicit Transaction(Bytes file) : records_(file), header_(records_) {}

  /// The Type-1 record.
  [[nodiscard]] const TaggedRecord& header() const { return header_; }

  /// Gives each further record, with its type, to one of the two. Types 3 to 8 are binary, and come without a length.
  void for_each_record(const std::function<void(int, const TaggedRecord&)>& tagged,
                       const std::function<void(int, ByteReader)>& binary = {}) const;

 private:
  ByteReader records_;
  TaggedRecord header_;
};

}  // namespace ridgeq::codecs
