#include "codecs/records/transaction.hpp"

#include <utility>

namespace ridgeq::codecs {
namespace {

constexpr char kFieldEnd = '\x1D';
constexpr int kContents = 3;

}  // namespace

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

TaggedRecord::TaggedRecord(ByteReader& reader) {
  std::string_view start = as_text(reader.rest()).substr(0, 32);
  if (start.find(kFieldEnd) == std::string_view::npos && start.size() < 32) cut_off();
  const std::size_t tag_size = take_until(start, ':').size();
  const auto length = number_in<std::size_t>(start);
  require(length > tag_size, "the length of a record");
  fields_ = as_text(reader.take(length)).substr(0, length - 1);
}

std::string_view TaggedRecord::operator[](int wanted) const {
  for (std::string_view rest = fields_; !rest.empty();) {
    std::string_view tag = take_until(rest, ':');
    take_until(tag, '.');
    const int field = number_in(tag);
    const std::string_view value = field == kData ? std::exchange(rest, {}) : take_until(rest, kFieldEnd);
    if (field == wanted) return value;
  }
  return {};
}

bool is_ansi_nist(Bytes file) {
  std::string_view start = as_text(file).substr(0, 32);
  if (take_until(start, '.') != "1") return false;
  const std::string_view field = take_until(start, ':');
  return field.ends_with('1') && field.find_first_not_of('0') == field.size() - 1 && number_in(start) > 0;
}

void Transaction::for_each_record(const std::function<void(int, const TaggedRecord&)>& tagged,
                                  const std::function<void(int, ByteReader)>& binary) const {
  ByteReader reader = records_;
  std::string_view contents = header_[kContents];
  require(!take_until(contents, kSubfieldEnd).empty(), "no list of records");
  while (!contents.empty()) {
    const int type = number_in(take_until(contents, kSubfieldEnd));
    if (type < 3 || type > 8) {
      tagged(type, TaggedRecord(reader));
    } else if (const ByteReader record = reader.block(); binary) {
      binary(type, record);
    }
  }
}

}  // namespace ridgeq::codecs
