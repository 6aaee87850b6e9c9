#pragma once

// Small pictures, and files of them in the formats that no program at hand writes. They also seed the fuzzer.

#include <fmt/core.h>
#include <libdeflate.h>

#include <bit>
#include <cmath>
#include <filesystem>
#include <functional>

#include "codecs/huffman.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::test {

using File = std::vector<std::uint8_t>;

inline const std::filesystem::path kSamples = RIDGEQ_SOURCE_DIR "/tests/codecs/samples";
inline constexpr int kWidth = 37;
inline constexpr int kHeight = 23;

/// `sample` takes x, y and the channel.
inline Image draw(int width, int height, PixelFormat format, const std::function<int(int, int, int)>& sample) {
  Image image(width, height, format);
  const int channels = bytes_per_pixel(format);
  for (int y = 0; y < height; ++y) {
    for (int i = 0; i < width * channels; ++i) image.row(y)[i] = sample(i / channels, y, i % channels);
  }
  return image;
}

/// The pictures of samples/make.sh, as they should be decoded.
inline Image picture(std::string_view name) {
  const bool coloured = name == "colour" || name == "few";
  return draw(kWidth, kHeight, coloured ? PixelFormat::rgb : PixelFormat::grey, [&](int x, int y, int channel) {
    const int grey = (7 * x + 11 * y + x * y) % 256;
    if (name == "bits") return (x + 2 * y) % 5 < 2 ? 255 : 0;
    if (name == "colour") return std::array{40 + 4 * x, 30 + 6 * y, 200 - 2 * x - y}[channel];
    if (name == "few") return std::array{85 * (x / 3 % 4), 255 * (y % 2), 0}[channel];
    if (name == "alpha") return (grey * (x % 4) + 255 * (3 - x % 4) + 1) / 3;
    return grey;
  });
}

inline Image ridges(int width, int height) {
  return draw(width, height, PixelFormat::grey,
              [](int x, int y, int) { return 128 + 90 * std::cos(0.7 * std::hypot(x - 20, y + 30)); });
}

inline File pixels_of(const Image& image) { return {image.row(0), image.row(0) + image.size()}; }

/// An 8-bit grey PNG of rows that are filtered already.
inline File png_of_rows(std::uint32_t width, std::uint32_t height, const File& rows) {
  codecs::ByteWriter file;
  const auto chunk = [&](std::string_view type, Bytes body) {
    file.u32(body.size());
    file.append(type);
    file.append(body);
    file.u32(libdeflate_crc32(0, &*(file.bytes.end() - std::ssize(body) - 4), body.size() + 4));
  };
  codecs::ByteWriter header;
  header.u32(width);
  header.u32(height);
  header.append(File{8, 0, 0, 0, 0});
  File packed(rows.size() + 1000);
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  packed.resize(libdeflate_zlib_compress(compressor, rows.data(), rows.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  file.append("\x89PNG\r\n\x1a\n");
  chunk("IHDR", header.bytes);
  chunk("IDAT", Bytes(packed).first(packed.size() / 2));
  chunk("IDAT", Bytes(packed).subspan(packed.size() / 2));
  chunk("IEND", {});
  return file.bytes;
}

/// One interleaved scan. At 16 bits, a sample is 257 times the image's.
inline File lossless_jpeg(const Image& image, int predictor, int bits = 8, int restart_rows = 0) {
  const int channels = bytes_per_pixel(image.format());
  codecs::ByteWriter file;
  const auto segment = [&](int marker, const File& body) {
    file.u16(0xFF00 | marker);
    file.u16(body.size() + 2);
    file.append(body);
  };
  const auto bytes = [](auto... values) { return File{static_cast<std::uint8_t>(values)...}; };
  File frame = bytes(bits, 0, image.height(), 0, image.width(), channels);
  File scan = bytes(channels);
  for (int id = 1; id <= channels; ++id) {
    frame.insert(frame.end(), {static_cast<std::uint8_t>(id), 0x11, 0});
    scan.insert(scan.end(), {static_cast<std::uint8_t>(id), 0});
  }
  scan.insert(scan.end(), {static_cast<std::uint8_t>(predictor), 0, 0});
  File table(1 + 16);
  table[5] = 17;  // Each size is its own code of five bits.
  for (int size = 0; size <= 16; ++size) table.push_back(size);
  file.u16(0xFFD8);
  segment(0xC3, frame);
  segment(0xC4, table);
  segment(0xDD, bytes(0, restart_rows * image.width()));
  segment(0xDA, scan);

  codecs::BitWriter out(file);
  for (int y = 0, top = 0; y < image.height(); ++y) {
    if (restart_rows > 0 && y == top + restart_rows) {
      out.pad_with_ones();
      file.u16(0xFFD0 + top / restart_rows % 8);
      top = y;
    }
    for (int i = 0; i < image.stride(); ++i) {
      const auto at = [&](int dx, int dy) {
        return i < dx * channels || y < dy ? 0 : image.row(y - dy)[i - dx * channels] * (bits == 16 ? 257 : 1);
      };
      const int a = at(1, 0), b = at(0, 1), c = at(1, 1);
      const std::array predictions{1 << (bits - 1),    a,          b, c, a + b - c, a + ((b - c) >> 1),
                                   b + ((a - c) >> 1), (a + b) / 2};
      const int rule = y == top ? (i < channels ? 0 : 1) : i < channels ? 2 : predictor;
      const int difference = static_cast<std::int16_t>(at(0, 0) - predictions[rule]);
      const int size = std::bit_width(static_cast<unsigned>(std::abs(difference)));
      out.put(size, 5);
      if (size < 16) out.put(difference < 0 ? difference + (1 << size) - 1 : difference, size);
    }
  }
  out.pad_with_ones();
  file.u16(0xFFD9);
  return file.bytes;
}

struct Finger {
  int position = 0;
  File data;
  int compression = 0;  ///< The record's own code; 0 is none in all of them.
  int bits = 8;
};

/// `fields` follow the length, with | for the field separator, ; for the subfields' and , for the items'.
inline std::string tagged_record(int type, std::string fields, Bytes data = {}) {
  for (char& c : fields) c = c == '|' ? '\x1D' : c == ';' ? '\x1E' : c == ',' ? '\x1F' : c;
  if (!data.empty()) fields += fmt::format("\x1D{}.999:{}", type, codecs::as_text(data));
  const std::string tag = fmt::format("{}.001:", type);
  return fmt::format("{}{:06}\x1D{}\x1C", tag, tag.size() + fields.size() + 8, fields);
}

/// At 394 pixels a centimetre.
inline std::string type_14(const Finger& finger, std::string_view more = "") {
  return tagged_record(
      14,
      fmt::format("14.006:{}|14.007:{}|14.008:2|14.009:394|14.010:394|14.011:{}|14.012:{}|14.013:{}{}", kWidth, kHeight,
                  finger.compression == 0 ? "NONE" : "PNG", finger.bits, finger.position, more),
      finger.data);
}

/// Types 3 to 6.
inline std::string binary_record(const Finger& finger, bool native_resolution = false) {
  codecs::ByteWriter record;
  record.u32(18 + finger.data.size());
  record.append(File{1, 0, static_cast<std::uint8_t>(finger.position), 255, 255, 255, 255, 255, native_resolution});
  record.u16(kWidth);
  record.u16(kHeight);
  record.u8(finger.compression);
  record.append(finger.data);
  return std::string(codecs::as_text(record.bytes));
}

/// Its native resolution is 1000 ppi.
inline File ansi_nist(const std::vector<std::pair<int, std::string>>& records) {
  std::string contents = fmt::format("1,{}", records.size());
  for (const auto& record : records) contents += fmt::format(";{},01", record.first);
  std::string file = tagged_record(1, "1.002:0500|1.003:" + contents + "|1.011:39.37|1.012:39.37");
  for (const auto& record : records) file += record.second;
  return {file.begin(), file.end()};
}

/// Scanned at 1000 ppi, and stored at 500.
inline void write_iso_coding(codecs::ByteWriter& out, const Finger& finger) {
  out.u8(1);
  for (const int ppi : {1000, 1000, 500, 500}) out.u16(ppi);
  out.u8(finger.bits);
  out.u8(finger.compression);
}

inline File iso_2005(const std::vector<Finger>& fingers, bool incits = false) {
  codecs::ByteWriter blocks;
  for (const Finger& finger : fingers) {
    blocks.u32(14 + finger.data.size());
    blocks.append(File{static_cast<std::uint8_t>(finger.position), 1, 1, 80, 0, 0, kWidth, 0, kHeight, 0});
    blocks.append(finger.data);
  }
  codecs::ByteWriter file;
  file.append(
      std::string_view("FIR\0"
                       "010\0\0\0",
                       10));
  file.u32(blocks.bytes.size() + (incits ? 36 : 32));
  if (incits) file.u32(0x00420001);
  file.append(File{0, 0, 0, 31, static_cast<std::uint8_t>(fingers.size())});
  write_iso_coding(file, fingers.front());
  file.u16(0);
  file.append(blocks.bytes);
  return file.bytes;
}

/// With quality, certification and extended data blocks.
inline File iso_2011(const std::vector<Finger>& fingers, const File& extended = {0, 3, 0, 6, 'h', 'i'}) {
  codecs::ByteWriter blocks;
  for (const Finger& finger : fingers) {
    codecs::ByteWriter block;
    block.append(File(14));
    block.append(
        File{2, 80, 0, 15, 0, 15, 70, 0, 16, 0, 16, 1, 0, 64, 2, static_cast<std::uint8_t>(finger.position), 0});
    write_iso_coding(block, finger);
    block.append(File{0, 0, kWidth, 0, kHeight});
    block.u32(finger.data.size());
    block.append(finger.data);
    block.append(extended);
    blocks.u32(4 + block.bytes.size());
    blocks.append(block.bytes);
  }
  codecs::ByteWriter file;
  file.append(
      std::string_view("FIR\0"
                       "020\0",
                       8));
  file.u32(blocks.bytes.size() + 16);
  file.u16(fingers.size());
  file.u8(1);
  file.u8(fingers.size());
  file.append(blocks.bytes);
  return file.bytes;
}

/// One file or more for each parser that samples/ leaves out, by name.
inline std::vector<std::pair<std::string, File>> generated_files() {
  const Image grey = picture("grey");
  const File raw = pixels_of(grey);
  const File png = encode_png(grey.view(), 500);
  return {{"plain.png", png},
          {"ridges.wsq", encode_wsq(ridges(70, 67).view(), 500, 2)},
          {"fine.wsq", encode_wsq(ridges(65, 96).view(), 1000, 7)},
          {"grey.jpl", lossless_jpeg(grey, 4)},
          {"colour.jpl", lossless_jpeg(picture("colour"), 6, 16, 2)},
          {"mixed.an2", ansi_nist({{2, tagged_record(2, "2.002:00")},
                                   {4, binary_record({1, raw})},
                                   {14, type_14({13, png, 1}, "|14.018:4,XX|14.021:2,1,30,2,20")}})},
          {"raw.an2", ansi_nist({{6, binary_record({1, File(5 * kHeight)})}, {14, type_14({2, raw})}})},
          {"2005.iso", iso_2005({{1, raw}, {2, raw}})},
          {"2011.iso", iso_2011({{1, png, 6}, {2, File((3 * kWidth * kHeight + 7) / 8), 1, 3}})}};
}

}  // namespace ridgeq::test
