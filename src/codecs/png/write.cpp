#include <libdeflate.h>

#include <cmath>
#include <memory>

#include "codecs/bytes.hpp"
#include "codecs/png/png.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq {
namespace {

using codecs::ByteWriter;
namespace png = codecs::png;

constexpr int kCompressionLevel = 3;

void write_chunk(ByteWriter& file, std::string_view type, Bytes data) {
  file.u32(data.size());
  const std::size_t start = file.bytes.size();
  file.append(type);
  file.append(data);
  file.u32(libdeflate_crc32(0, &file.bytes[start], file.bytes.size() - start));
}

/// Each row as its difference from the one above, which compresses well and is the quickest to undo.
std::vector<std::uint8_t> filtered_rows(const ImageView& image) {
  const std::size_t row_size = std::size_t{1} * image.width * bytes_per_pixel(image.format);
  std::vector<std::uint8_t> rows((row_size + 1) * image.height);
  const std::vector<std::uint8_t> zeros(row_size);
  const std::uint8_t* above = zeros.data();
  std::uint8_t* out = rows.data();
  for (int y = 0; y < image.height; ++y) {
    const std::uint8_t* row = image.planes[0].data + y * image.planes[0].stride;
    *out++ = png::kUp;
    out = std::transform(row, row + row_size, above, out, std::minus<std::uint8_t>());
    above = row;
  }
  return rows;
}

std::vector<std::uint8_t> deflated(Bytes bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kCompressionLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::vector<std::uint8_t> out(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  out.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return out;
}

}  // namespace

std::vector<std::uint8_t> encode_png(const ImageView& image, std::optional<int> ppi) {
  const bool grey = image.format == PixelFormat::grey;
  if (!grey && image.format != PixelFormat::rgb) throw Error("encode_png takes grey or RGB pixels; convert them first");
  ByteWriter file;
  file.append(png::kSignature);

  ByteWriter header;
  header.u32(image.width);
  header.u32(image.height);
  header.append(std::array<std::uint8_t, 5>{8, grey ? png::kGrey : png::kRgb});
  write_chunk(file, "IHDR", header.bytes);

  if (ppi) {
    const auto per_metre = static_cast<std::uint32_t>(std::lround(*ppi / 0.0254));
    ByteWriter density;
    density.u32(per_metre);
    density.u32(per_metre);
    density.u8(1);
    write_chunk(file, "pHYs", density.bytes);
  }
  write_chunk(file, "IDAT", deflated(filtered_rows(image)));
  write_chunk(file, "IEND", {});
  return std::move(file.bytes);
}

}  // namespace ridgeq
