#pragma once

#include <array>
#include <string>
#include <vector>

#include "codecs/bytes.hpp"
#include "codecs/containers.hpp"

/// Minutiae templates of one finger in each format, for the tests and as the fuzzer's seeds.
namespace ridgeq::test {

/// x, y from the top, and degrees that every format can hold exactly.
inline constexpr std::array<std::array<int, 3>, 6> kMinutiae = {
    {{90, 95, 90}, {10, 20, 0}, {170, 140, 270}, {22, 25, 180}, {40, 150, 90}, {100, 70, 270}}};

enum class RecordKind { iso_2005, iso_2011, ansi_2004 };

inline std::string xyt_text() {
  return "90 305 270 50\n10 380 180 8\n170 260 90 12\n22 375 0 99\n40 250 270 5\n100 330 90 7\n";
}

/// With two views of kMinutiae, at positions 2 and 7, `zoom` times as large as at 500 ppi.
inline std::vector<std::uint8_t> minutiae_record(RecordKind kind, int zoom = 1) {
  using namespace std::string_view_literals;
  const bool ansi = kind == RecordKind::ansi_2004, second = kind == RecordKind::iso_2011;
  const auto pair = [](codecs::ByteWriter& out, int both) { out.u32(both << 16 | both); };
  codecs::ByteWriter body;
  if (second) {
    body.append("\0\2\1"sv);
  } else {
    body.append(ansi ? "\0\x42\0\1\0\0"sv : "\0\0"sv);
    pair(body, 400 * zoom);
    pair(body, 197 * zoom);
    body.append("\2\0"sv);
  }
  for (const int position : {2, 7}) {
    codecs::ByteWriter view;
    if (second) view.append("ddddddddd\0vvdd\1qvvaa\2aasaas"sv);  // Time, device, a quality and two certificates.
    view.u16(position << 8);
    if (second) {
      pair(view, 197 * zoom);
      view.u8(0);
      pair(view, 400 * zoom);
    }
    view.u8(0x50);  // The quality; in 2011, five bytes a minutia.
    view.u8(kMinutiae.size());
    for (const auto& [x, y, degrees] : kMinutiae) {
      view.u16(0x8000 | x * zoom);
      view.u16(y * zoom);
      view.u8(ansi ? degrees / 2 : degrees * 256 / 360);
      if (!second) view.u8(60);
    }
    view.append("\0\5\1\1\0\5x"sv);  // A vendor's extension.
    if (second) body.u32(view.bytes.size() + 4);
    body.append(view.bytes);
  }
  codecs::ByteWriter record;
  record.append("FMR\0"sv);
  record.append(second ? "030\0"sv : " 20\0"sv);
  ansi ? record.u16(body.bytes.size() + 10) : record.u32(body.bytes.size() + 12);
  record.append(body.bytes);
  return record.bytes;
}

/// INCITS 378-2009, with the same two views. The device takes three bytes, or two in the drafts.
inline std::vector<std::uint8_t> ansi_2009_record(int device_bytes) {
  using namespace std::string_view_literals;
  codecs::ByteWriter record;
  record.append("FMR\0"sv);
  record.append("030\0"sv);
  record.u32(18 + device_bytes + 2 * (19 + 6 * kMinutiae.size()));
  record.u32(0x00420001);
  record.append(File(device_bytes));
  record.u16(0x0200);
  for (const int position : {2, 7}) {
    record.u8(position);
    record.append("\0\0qvvaa\1\x90\1\x90\0\xC5\0\xC5"sv);
    record.u8(kMinutiae.size());
    for (const auto& [x, y, degrees] : kMinutiae) {
      record.u16(0x8000 | x);
      record.u16(y);
      record.u16(degrees / 2 << 8 | 60);
    }
    record.u16(0);
  }
  return record.bytes;
}

/// kMinutiae in the fields of INCITS 378 at 1000 ppi, of the extended feature set, and of the legacy block.
inline File type_9_transaction() {
  std::string incits = "9.126:27,513,0|9.130:1|9.131:1000|9.132:1000|9.134:2|9.137:";
  std::string extended = "9.302:7,DST|9.331:";
  std::string legacy = "9.006:03|9.012:";
  const auto hundredths = [](int pixels) { return std::lround(pixels * 5.08); };
  for (const auto& [x, y, degrees] : kMinutiae) {
    incits += fmt::format("1,{},{},{},1,60;", 2 * x, 2 * y, degrees / 2);
    extended += fmt::format("{},{},{},E;", hundredths(x), hundredths(y), degrees);
    legacy += fmt::format("001,{:04}{:04}{:03},0,A;", hundredths(x), hundredths(400 - y), (degrees + 180) % 360);
  }
  return ansi_nist({{9, tagged_record(9, incits)}, {9, tagged_record(9, extended)}, {9, tagged_record(9, legacy)}});
}

}  // namespace ridgeq::test
