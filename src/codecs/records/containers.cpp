#include "codecs/records/containers.hpp"

#include "codecs/records/tlv.hpp"

namespace ridgeq::codecs {
namespace {

// ICAO Doc 9303, part 10, after ISO/IEC 7816-11.
enum CardTag : std::uint16_t {
  kCount = 0x02,
  kDataGroup3 = 0x63,
  kTemplateGroup = 0x7F61,
  kTemplate = 0x7F60,
  kHeader = 0xA1,
  kSubtype = 0x82,
  kBlock = 0x5F2E,
  kConstructedBlock = 0x7F2E,
  kStandardisedData = 0xA1
};

// NIST SP 800-73, part 1, and SP 800-76.
constexpr std::uint32_t kPivObject = 0x53;
constexpr std::uint32_t kPivBiometric = 0xBC;
constexpr std::uint8_t kPivHeaderVersion = 3;
constexpr std::size_t kPivHeaderSize = 88;
constexpr int kPivSigned = 0x0D;
constexpr int kPivEncrypted = 0x0F;

/// The two low bits give the hand, and the next three the finger.
std::optional<int> position_of_subtype(int subtype) {
  const int hand = subtype & 3;
  const int finger = subtype >> 2;
  if (hand == 0 || hand == 3 || finger < 1 || finger > 5) return std::nullopt;
  return position_on_hand(hand == 2, finger);
}

void visit_templates(const Tlv& group, const BlockVisitor& visit) {
  group.for_each([&](const Tlv& one) {
    if (one.tag != kTemplate) return;
    Bytes data = one[kBlock].value;
    if (data.empty()) data = one[kConstructedBlock].value;
    // ISO/IEC 39794 lies one element deeper.
    if (!data.empty() && data[0] == kStandardisedData) data = Tlv{0, data}[kStandardisedData].value;
    if (!data.empty()) visit({data, position_of_subtype(one[kHeader][kSubtype].number().value_or(0))});
  });
}

bool has_piv_header(Bytes file) {
  constexpr std::size_t kFormatOwner = 8;
  constexpr int kIncitsM1 = 0x1B;
  return file.size() >= kFormatOwner + 2 && file[0] == kPivHeaderVersion &&
         (file[1] == kPivSigned || file[1] == kPivEncrypted) && file[kFormatOwner] == 0 &&
         file[kFormatOwner + 1] == kIncitsM1;
}

void visit_piv_block(Bytes object, const BlockVisitor& visit) {
  ByteReader reader(object);
  ByteReader header(reader.take(kPivHeaderSize));
  header.skip(1);
  if (header.u8() == kPivEncrypted) unreadable("the PIV object is encrypted; decrypt it first");
  const Bytes data = reader.take(header.u32());
  if (is_minutiae_record(data) || as_text(data).starts_with("FIR")) visit({data, std::nullopt});
}

}  // namespace

bool for_each_finger_block(Bytes file, const BlockVisitor& visit) {
  // A card's reader may have taken the outer element off, or left it on.
  const auto unwrap = [&](std::uint32_t outer, std::uint32_t inner) {
    if (!Tlv::starts(file, outer, inner)) return false;
    ByteReader reader(file);
    file = Tlv::take(reader).value;
    return true;
  };
  const bool is_data_group = unwrap(kDataGroup3, kTemplateGroup);
  if (is_data_group || Tlv::starts(file, kTemplateGroup, kCount)) {
    ByteReader reader(file);
    visit_templates(Tlv::take(reader), visit);
    return true;
  }
  unwrap(kPivObject, kPivBiometric);
  unwrap(kPivBiometric, kPivHeaderVersion);
  if (!has_piv_header(file)) return for_each_xml_block(file, visit);
  visit_piv_block(file, visit);
  return true;
}

}  // namespace ridgeq::codecs
