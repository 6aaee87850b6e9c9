// ANSI/NIST-ITL transactions in the traditional encoding, of every edition (.an2, .eft).

#include <charconv>
#include <utility>

#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"
#include "codecs/records/finger_image.hpp"

namespace ridgeq::codecs {
namespace {

using Storage = FingerImage::Storage;

constexpr char kFieldEnd = '\x1D';
constexpr char kSubfieldEnd = '\x1E';
constexpr char kItemEnd = '\x1F';

enum TransactionField : int { kContents = 3, kScanningResolution = 11, kTransmittedResolution = 12 };
enum ImageField : int {
  kWidth = 6,
  kHeight,
  kScaleUnit,
  kScaleX,
  kScaleY,
  kCompression,
  kBits,
  kPosition,
  kAmputations = 18,
  kData = 999
};

/// The number with which `text` starts, after any spaces; 0 if none.
template <typename Number = int>
Number number_in(std::string_view text) {
  Number value = 0;
  std::from_chars(text.data() + std::min(text.find_first_not_of(' '), text.size()), text.data() + text.size(), value);
  return value;
}

/// Takes the text up to the next `separator` off the front, and that too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// A record of fields such as "14.006:800". The first gives its length, and only the last may hold binary data.
class TaggedRecord {
 public:
  explicit TaggedRecord(ByteReader& reader) {
    std::string_view start = as_text(reader.rest()).substr(0, 32);
    if (start.find(kFieldEnd) == std::string_view::npos && start.size() < 32) cut_off();
    const std::size_t tag_size = take_until(start, ':').size();
    const auto length = number_in<std::size_t>(start);
    require(length > tag_size, "the length of a record");
    fields_ = as_text(reader.take(length)).substr(0, length - 1);
  }

  /// Empty if there is none.
  std::string_view operator[](int wanted) const {
    for (std::string_view rest = fields_; !rest.empty();) {
      std::string_view tag = take_until(rest, ':');
      take_until(tag, '.');
      const int field = number_in(tag);
      const std::string_view value = field == kData ? std::exchange(rest, {}) : take_until(rest, kFieldEnd);
      if (field == wanted) return value;
    }
    return {};
  }

 private:
  std::string_view fields_;
};

FingerImage type_14(const TaggedRecord& record) {
  FingerImage finger;
  finger.record = RecordType::ansi_nist_type_14;
  if (!record[kPosition].empty()) finger.position = number_in(record[kPosition]);
  for (std::string_view list = record[kAmputations]; !list.empty() && finger.absent_fingers.size() < 10;) {
    std::string_view entry = take_until(list, kSubfieldEnd);
    const int position = number_in(take_until(entry, kItemEnd));
    if (entry == "XX" || entry == "UP") finger.absent_fingers.push_back(position);
  }
  finger.density = {1.0 * number_in(record[kScaleX]), 1.0 * number_in(record[kScaleY]),
                    jfif_unit(number_in(record[kScaleUnit]))};
  finger.width = number_in(record[kWidth]);
  finger.height = number_in(record[kHeight]);
  finger.bits = number_in(record[kBits]);
  if (record[kCompression] == "NONE" || record[kCompression] == "0")
    finger.storage = finger.bits == 1 ? Storage::bitmap : Storage::bytes;
  const std::string_view data = record[kData];
  finger.data = {reinterpret_cast<const std::uint8_t*>(data.data()), data.size()};
  return finger;
}

/// Types 3 to 6: grey or binary, at half or full resolution. `native` is in pixels a millimetre, and may be 0.
FingerImage binary_record(int type, ByteReader record, double native) {
  FingerImage finger;
  finger.record = type == 4 ? RecordType::ansi_nist_type_4 : RecordType::ansi_nist_retired;
  record.skip(2);  // The record's number, and the impression type.
  if (const int likeliest = record.take(6)[0]; likeliest != 255) finger.position = likeliest;
  const double standard = type % 2 == 0 ? 500 : 250;
  finger.density = record.u8() == 0 || !(native > 0) ? Density{standard, standard, Density::Unit::inch}
                                                     : Density{10 * native, 10 * native, Density::Unit::centimetre};
  finger.width = record.u16();
  finger.height = record.u16();
  if (record.u8() == 0) finger.storage = type <= 4 ? Storage::bytes : Storage::bitmap;
  finger.data = record.rest();
  return finger;
}

void find_fingers(Bytes file, std::vector<FingerImage>& fingers) {
  ByteReader reader(file);
  const TaggedRecord transaction(reader);
  auto native = number_in<double>(transaction[kTransmittedResolution]);
  if (native == 0) native = number_in<double>(transaction[kScanningResolution]);

  std::vector<FingerImage> retired;
  std::string_view contents = transaction[kContents];
  require(!take_until(contents, kSubfieldEnd).empty(), "no list of records");
  while (!contents.empty()) {
    const int type = number_in(take_until(contents, kSubfieldEnd));
    if (type >= 3 && type <= 8) {
      const ByteReader record = reader.block();
      if (type <= 6) (type == 4 ? fingers : retired).push_back(binary_record(type, record, native));
    } else if (const TaggedRecord record(reader); type == 14 && !record[kData].empty()) {
      fingers.push_back(type_14(record));
    }
    check_image_count(fingers.size() + retired.size());
  }
  // Beside the current types, the retired ones are poorer copies.
  if (fingers.empty()) fingers = std::move(retired);
}

}  // namespace

bool is_ansi_nist(Bytes file) {
  std::string_view start = as_text(file).substr(0, 32);
  if (take_until(start, '.') != "1") return false;
  const std::string_view field = take_until(start, ':');
  return field.ends_with('1') && field.find_first_not_of('0') == field.size() - 1 && number_in(start) > 0;
}

void read_ansi_nist(Bytes file, Decoding& decoding, std::vector<Decoded>& images) {
  decode_finger_images(find_fingers, file, decoding, images);
}

}  // namespace ridgeq::codecs
