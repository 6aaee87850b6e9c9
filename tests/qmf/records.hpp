#pragma once

#include <array>
#include <string>
#include <vector>

#include "codecs/bytes.hpp"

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

}  // namespace ridgeq::test
