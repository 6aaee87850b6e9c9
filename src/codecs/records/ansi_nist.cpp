// The finger images of an ANSI/NIST-ITL transaction.
#include "codecs/formats.hpp"
#include "codecs/records/finger_image.hpp"
#include "codecs/records/transaction.hpp"

namespace ridgeq::codecs {
namespace {

using Storage = FingerImage::Storage;

constexpr int kVersionOf2011 = 500;

enum TransactionField : int { kVersion = 2, kScanningResolution = 11, kTransmittedResolution = 12 };
enum ImageField : int {
  kImpression = 3,
  kWidth = 6,
  kHeight,
  kScaleUnit,
  kScaleX,
  kScaleY,
  kCompression,
  kBits,
  kPosition,
  kAmputations = 18,
  kBoxes = 21,
  kPolygons = 25
};

SlapNotes slap_notes(const TaggedRecord& record, int version) {
  SlapNotes notes;
  for (std::string_view list = record[kAmputations]; !list.empty();) {
    std::string_view entry = take_until(list, kSubfieldEnd);
    const int position = take_number(entry);
    // Until 2011, XX meant an amputated finger. Since then it means a partial print, and UP means none.
    std::vector<int>& fingers = entry == "XX" && version >= kVersionOf2011 ? notes.partial : notes.absent;
    if ((entry == "XX" || entry == "UP") && fingers.size() < kMostSlapNotes) fingers.push_back(position);
  }
  for (std::string_view list = record[kBoxes]; !list.empty() && notes.boxes.size() < kMostSlapNotes;) {
    std::string_view entry = take_until(list, kSubfieldEnd);
    FingerBox& box = notes.boxes.emplace_back();
    for (int* item : {&box.position, &box.left, &box.right, &box.top, &box.bottom}) *item = take_number(entry);
  }
  for (std::string_view list = notes.boxes.empty() ? record[kPolygons] : ""; !list.empty();) {
    std::string_view entry = take_until(list, kSubfieldEnd);
    const int position = take_number(entry);
    take_number(entry);  // The number of corners.
    for (bool is_first = true; !entry.empty(); is_first = false) {
      const int x = take_number(entry);
      add_corner(notes, position, x, take_number(entry), is_first);
    }
  }
  return notes;
}

FingerImage type_14(const TaggedRecord& record, int version) {
  FingerImage finger;
  finger.record = RecordType::ansi_nist_type_14;
  if (!record[kPosition].empty()) finger.position = number_in(record[kPosition]);
  finger.impression = number_in(record[kImpression]);
  finger.slap = slap_notes(record, version);
  finger.density = {1.0 * number_in(record[kScaleX]), 1.0 * number_in(record[kScaleY]),
                    jfif_unit(number_in(record[kScaleUnit]))};
  finger.width = number_in(record[kWidth]);
  finger.height = number_in(record[kHeight]);
  finger.bits = number_in(record[kBits]);
  if (record[kCompression] == "NONE" || record[kCompression] == "0")
    finger.storage = finger.bits == 1 ? Storage::bitmap : Storage::bytes;
  const std::string_view data = record[TaggedRecord::kData];
  finger.data = {reinterpret_cast<const std::uint8_t*>(data.data()), data.size()};
  return finger;
}

/// In pixels a millimetre, or 0. Types 3 and 5 have half of the scanner's own, whatever 1.012 says.
double native_resolution(int type, const TaggedRecord& header) {
  const auto scanned = number_in<double>(header[kScanningResolution]);
  const auto transmitted = number_in<double>(header[kTransmittedResolution]);
  if (type % 2 == 0) return transmitted > 0 ? transmitted : scanned;
  return (scanned > 0 ? scanned : transmitted) / 2;
}

/// Types 3 to 6: grey or binary, at half or full resolution.
FingerImage binary_image(int type, ByteReader record, double native) {
  FingerImage finger;
  finger.record = type == 4 ? RecordType::ansi_nist_type_4 : RecordType::ansi_nist_retired;
  record.skip(1);  // The record's number.
  finger.impression = record.u8();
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

/// What to say of a transaction that has a record of `type`, but no finger image.
std::string_view why_not(int type) {
  switch (type) {
    case 13:
      return "the file holds a latent print (Type-13), which is not supported; give a plain or rolled impression";
    case 15:
      return "the file holds a palm print (Type-15), which is not supported; give the fingers' own images";
    case 19:
      return "the file holds a footprint (Type-19), which is not supported; give a fingerprint";
    default:
      return {};
  }
}

}  // namespace

void find_ansi_nist_images(Bytes file, std::vector<FingerImage>& fingers) {
  const Transaction transaction(file);
  const int version = number_in(transaction.header()[kVersion]);
  const std::array native{native_resolution(4, transaction.header()), native_resolution(3, transaction.header())};
  std::vector<FingerImage> retired;
  int other_type = 0;
  transaction.for_each_record(
      [&](int type, const TaggedRecord& record) {
        if (type == 14 && !record[TaggedRecord::kData].empty()) fingers.push_back(type_14(record, version));
        if (!why_not(type).empty()) other_type = std::max(other_type, type);
        check_image_count(fingers.size() + retired.size());
      },
      [&](int type, ByteReader record) {
        if (type <= 6) (type == 4 ? fingers : retired).push_back(binary_image(type, record, native[type % 2]));
        check_image_count(fingers.size() + retired.size());
      });
  // Beside the current types, the retired ones are poorer copies.
  if (fingers.empty()) fingers = std::move(retired);
  if (fingers.empty() && other_type != 0) unreadable(why_not(other_type));
}

}  // namespace ridgeq::codecs
