#pragma once

// Records within containers, for the tests and as the fuzzer's seeds.
#include "fixtures.hpp"
#include "io/base64.hpp"

namespace ridgeq::test {

inline File tlv(unsigned tag, const std::vector<File>& parts) {
  codecs::ByteWriter value, element;
  for (const File& part : parts) value.append(part);
  tag > 0xFF ? element.u16(tag) : element.u8(tag);
  if (value.bytes.size() >= 0x80) element.u8(0x82);
  value.bytes.size() >= 0x80 ? element.u16(value.bytes.size()) : element.u8(value.bytes.size());
  element.append(value.bytes);
  return element.bytes;
}

inline File tlv_code(unsigned tag, std::uint8_t code) { return tlv(tag, {tlv(0x80, {{code}})}); }

/// At 394 pixels a centimetre, with the left ring finger amputated and a box for the left index finger.
inline File iso_39794(std::uint8_t position, const File& image, std::uint8_t impression = 0) {
  const auto corner = [](std::uint8_t x, std::uint8_t y) { return tlv(0x30, {tlv(0x80, {{x}}), tlv(0x81, {{y}})}); };
  const File segment = tlv(0x30, {tlv_code(0xA0, 7), tlv(0xA1, {corner(30, 2), corner(3, 20)})});
  const File representation =
      tlv(0x30, {tlv_code(0xA0, position), tlv_code(0xA1, impression), tlv_code(0xA2, 4), tlv(0x83, {image}),
                 tlv(0xA7, {tlv(0x80, {{1, 138}}), tlv(0x81, {{1}})}), tlv(0xAC, {tlv(0x30, {tlv(0xA1, {segment})})}),
                 tlv(0xAD, {tlv(0x30, {tlv_code(0xA0, 9), tlv_code(0xA1, 2)})})});
  return tlv(0x64, {tlv(0xA0, {tlv(0x80, {{3}}), tlv(0x81, {{7, 0xE3}})}), tlv(0xA1, {representation})});
}

/// Each block's header says that it is the left index finger.
inline File data_group_3(const std::vector<File>& blocks) {
  std::vector<File> group{tlv(0x02, {{static_cast<std::uint8_t>(blocks.size())}})};
  for (const File& block : blocks) {
    const File data = block[0] == 0x64 ? tlv(0x7F2E, {tlv(0xA1, {block})}) : tlv(0x5F2E, {block});
    group.push_back(tlv(0x7F60, {tlv(0xA1, {tlv(0x81, {{8}}), tlv(0x82, {{0x0A}})}), data}));
  }
  return tlv(0x63, {tlv(0x7F61, group)});
}

inline File piv_object(const File& record) {
  codecs::ByteWriter header;
  header.u16(0x030D);
  header.u32(record.size());
  header.append(File{0, 3, 0, 0x1B, 2, 1});
  header.bytes.resize(88);
  return tlv(0x53, {tlv(0xBC, {header.bytes, record, {'s', 'i', 'g'}}), tlv(0xFE, {})});
}

inline std::string cbeff_block(std::string_view type, std::string_view subtype, const std::string& base64) {
  return fmt::format(
      "<c:BIR><c:BDBInfo><c:Format><c:Type>7</c:Type></c:Format><c:Type>{}</c:Type><c:Subtype>{}</c:Subtype>"
      "<c:Quality><c:Algorithm><c:Type>SHA-256</c:Type></c:Algorithm></c:Quality></c:BDBInfo>\n<c:BDB>{}</c:BDB></"
      "c:BIR>",
      type, subtype, base64);
}

inline File cbeff(const std::string& blocks) {
  const std::string text = "\xEF\xBB\xBF<?xml version=\"1.0\"?><c:BIR xmlns:c=\"urn:cbeff\">" + blocks + "</c:BIR>";
  return {text.begin(), text.end()};
}

inline std::vector<std::pair<std::string, File>> container_files() {
  const File png = encode_png(picture("grey").view());
  const File record = iso_2011({{2, png, 6}});
  return {{"slap.der", iso_39794(14, png)},
          {"passport.dg3", data_group_3({record, iso_39794(1, png)})},
          {"card.piv", piv_object(record)},
          {"mosip.xml", cbeff(cbeff_block("Finger", "Right Thumb", io::base64(record)) +
                              cbeff_block("Finger", "Left Thumb", io::base64(png)))}};
}

}  // namespace ridgeq::test
