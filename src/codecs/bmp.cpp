#include <bit>
#include <cmath>

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {
namespace {

constexpr std::size_t kFileHeaderSize = 14;
constexpr std::uint32_t kCoreHeaderSize = 12;
constexpr std::uint32_t kInfoHeaderSize = 40;
constexpr std::uint32_t kHeaderSizeWithAlpha = 56;

enum Compression : std::uint8_t { kPlain, kRuns8, kRuns4, kMasks, kMasksWithAlpha = 6 };

struct BmpHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
  bool top_down = false;
  int bits = 0;
  std::uint32_t compression = kPlain;
  Density density;
  std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue, alpha.
  std::vector<Rgba> palette;
  Bytes pixels;

  [[nodiscard]] int y_of(int stored_row) const {
    return top_down ? stored_row : static_cast<int>(height) - 1 - stored_row;
  }
  [[nodiscard]] std::size_t stride() const { return (width * bits + 31) / 32 * 4; }
};

BmpHeader read_header(Bytes file) {
  ByteReader reader(file.subspan(10));
  const std::size_t pixels_at = reader.little_endian(4);
  const std::uint32_t size = reader.little_endian(4);
  const bool core = size == kCoreHeaderSize;
  BmpHeader header;
  header.width = static_cast<std::int32_t>(reader.little_endian(core ? 2 : 4));
  const std::int64_t height = static_cast<std::int32_t>(reader.little_endian(core ? 2 : 4));
  header.height = std::abs(height);
  header.top_down = height < 0;
  reader.skip(2);
  header.bits = static_cast<int>(reader.little_endian(2));
  require(header.bits == 24 || (std::has_single_bit(unsigned(header.bits)) && header.bits <= 32), "the bits a pixel");
  std::size_t colours = 0;
  if (!core) {
    header.compression = reader.little_endian(4);
    reader.skip(4);
    header.density = {1.0 * reader.little_endian(4), 1.0 * reader.little_endian(4), Density::Unit::metre};
    colours = reader.little_endian(4);
    reader.skip(4);
  }

  header.masks = header.bits == 16 ? std::array{0x7C00U, 0x3E0U, 0x1FU, 0U} : std::array{0xFF0000U, 0xFF00U, 0xFFU, 0U};
  if (header.compression == kMasks || header.compression == kMasksWithAlpha) {
    const int count = header.compression == kMasksWithAlpha || size >= kHeaderSizeWithAlpha ? 4 : 3;
    for (int c = 0; c < count; ++c) header.masks[c] = reader.little_endian(4);
  } else if (header.compression > kRuns4) {
    unsupported("BMP with this compression");
  }

  if (pixels_at > file.size()) cut_off();
  require(pixels_at >= kFileHeaderSize + size, "pixels inside the header");
  header.pixels = file.subspan(pixels_at);
  if (header.bits <= 8) {
    ByteReader entries(file.first(pixels_at).subspan(kFileHeaderSize + size));
    const std::size_t entry_size = core ? 3 : 4;
    if (colours == 0 || colours > 1U << header.bits) colours = 1U << header.bits;
    while (header.palette.size() < colours && entries.rest().size() >= entry_size) {
      const Bytes bgr = entries.take(entry_size);
      header.palette.push_back({bgr[2], bgr[1], bgr[0], 255});
    }
  }
  return header;
}

/// Pixels that the runs jump over keep the palette's first colour.
void read_runs(const BmpHeader& header, Canvas& canvas) {
  const int bits = header.compression == kRuns8 ? 8 : 4;
  require(header.bits == bits, "runs that do not fit the depth");
  ByteReader reader(header.pixels);
  std::vector<std::uint8_t> row(header.width);
  std::size_t x = 0;
  int y = 0;
  const auto put = [&](int i, std::uint8_t byte) {
    if (x < row.size())
      row[x] = bits == 8 ? byte : i % 2 == 0 ? byte >> 4 : byte & 15;  // Writers code the padding too.
    ++x;
  };
  const auto end_rows = [&](std::int64_t count) {
    for (; count > 0 && y < header.height; --count) {
      canvas.set_row(header.y_of(y++), row.data());
      std::ranges::fill(row, 0);
    }
  };
  while (y < header.height) {
    const int count = reader.u8();
    const int code = reader.u8();
    if (count > 0) {
      for (int i = 0; i < count; ++i) put(i, code);
    } else if (code == 0) {
      end_rows(1);
      x = 0;
    } else if (code == 1) {
      end_rows(header.height);
    } else if (code == 2) {
      x += reader.u8();
      end_rows(reader.u8());
    } else {
      const Bytes literal = reader.take((code * bits + 15) / 16 * 2);
      for (int i = 0; i < code; ++i) put(i, literal[i * bits / 8]);
    }
  }
}

std::uint32_t pixel_at(const BmpHeader& header, std::size_t x, int stored_row) {
  const std::uint8_t* bytes = &header.pixels[stored_row * header.stride() + x * header.bits / 8];
  std::uint32_t pixel = 0;
  for (int i = 0; i < header.bits / 8; ++i) pixel |= std::uint32_t{bytes[i]} << (8 * i);
  return pixel;
}

/// Many writers declare alpha and leave it zero.
bool uses_alpha(const BmpHeader& header) {
  for (int y = 0; header.masks[3] != 0 && y < header.height; ++y) {
    for (int x = 0; x < header.width; ++x) {
      if ((pixel_at(header, x, y) & header.masks[3]) != 0) return true;
    }
  }
  return false;
}

void read_colour(const BmpHeader& header, Decoding& decoding, Capture& capture) {
  const int channels = uses_alpha(header) ? 4 : 3;
  Canvas canvas(decoding, header.width, header.height, {.channels = channels});
  std::vector<std::uint8_t> row(header.width * channels);
  for (int y = 0; y < header.height; ++y) {
    for (int c = 0; c < channels; ++c) {
      const std::uint32_t mask = header.masks[c];
      require(mask != 0, "an empty colour mask");
      const double scale = 255.0 / mask;
      if (const int shift = std::countr_zero(mask); shift % 8 == 0 && mask >> shift == 255 && shift < header.bits) {
        const std::uint8_t* in = &header.pixels[y * header.stride() + shift / 8];
        for (int x = 0; x < header.width; ++x, in += header.bits / 8) row[x * channels + c] = *in;
      } else {
        for (int x = 0; x < header.width; ++x)
          row[x * channels + c] = std::lrint((pixel_at(header, x, y) & mask) * scale);
      }
    }
    canvas.set_row(header.y_of(y), row.data());
  }
  canvas.finish(capture);
}

}  // namespace

bool is_bmp(Bytes file) {
  if (!as_text(file).starts_with("BM") || file.size() < kFileHeaderSize + 4) return false;
  const std::uint32_t size = ByteReader(file.subspan(kFileHeaderSize)).little_endian(4);
  return size == kCoreHeaderSize || (size >= kInfoHeaderSize && size <= 124);
}

void read_bmp(Bytes file, Decoding& decoding, Capture& capture) {
  const BmpHeader header = read_header(file);
  capture.origin.density = header.density;
  decoding.check_size(header.width, header.height);
  const bool runs = header.compression == kRuns8 || header.compression == kRuns4;
  // Some writers leave out the last row's padding.
  if (!runs && header.pixels.size() < header.stride() * (header.height - 1) + packed_size(header.width, header.bits))
    cut_off();
  if (!runs && header.bits > 8) return read_colour(header, decoding, capture);

  Canvas canvas(decoding, header.width, header.height, header.palette);
  if (runs) {
    read_runs(header, canvas);
  } else {
    for (int y = 0; y < header.height; ++y)
      canvas.set_packed_row(header.y_of(y), &header.pixels[y * header.stride()], header.bits);
  }
  canvas.finish(capture);
}

}  // namespace ridgeq::codecs
