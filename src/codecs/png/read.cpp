#include <libdeflate.h>
#include <png.h>

#include <memory>

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "codecs/png/png.hpp"

namespace ridgeq::codecs {
namespace {

/// libpng's state. It reads every kind of PNG, a row at a time.
class Libpng {
 public:
  explicit Libpng(Bytes file) : reader_(file) {
    png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, const char* cause) { corrupt(cause); },
        [](png_structp, const char*) {});
    info = png_create_info_struct(png);
    png_set_read_fn(png, &reader_, [](png_structp from, png_bytep out, std::size_t size) {
      std::ranges::copy(static_cast<ByteReader*>(png_get_io_ptr(from))->take(size), out);
    });
  }
  Libpng(const Libpng&) = delete;
  ~Libpng() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png;
  png_infop info;

 private:
  ByteReader reader_;
};

std::vector<Rgba> palette_of(const Libpng& file) {
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  int colour_count = 0;
  int alpha_count = 0;
  png_get_PLTE(file.png, file.info, &colours, &colour_count);
  png_get_tRNS(file.png, file.info, &alphas, &alpha_count, nullptr);
  std::vector<Rgba> palette(colour_count);
  for (int i = 0; i < colour_count; ++i) {
    palette[i] = {colours[i].red, colours[i].green, colours[i].blue, i < alpha_count ? alphas[i] : png_byte{255}};
  }
  return palette;
}

void read_with_libpng(Bytes bytes, Decoding& decoding, Capture& capture) {
  const Libpng file(bytes);
  png_structp png = file.png;
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Text and profiles are not even inflated.
  png_read_info(png, file.info);
  const bool indexed = png_get_color_type(png, file.info) == PNG_COLOR_TYPE_PALETTE;
  const bool keyed = !indexed && png_get_valid(png, file.info, PNG_INFO_tRNS) != 0;
  if (keyed && decoding.colour() != DecodeOptions::Colour::nfiq2) png_set_expand(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, file.info);

  const std::int64_t width = png_get_image_width(png, file.info);
  const std::int64_t height = png_get_image_height(png, file.info);
  const int bits = png_get_bit_depth(png, file.info);
  const int channels = png_get_channels(png, file.info);
  decoding.admit(width, height, passes > 1 ? channels * bits / 8.0 : 0);
  Canvas canvas = indexed ? Canvas(decoding, width, height, palette_of(file))
                          : Canvas(decoding, width, height, {channels, (1 << bits) - 1});

  const std::size_t row_size = png_get_rowbytes(png, file.info);
  const std::size_t stride = passes > 1 ? row_size : 0;  // Only interlacing comes back to a row.
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(stride * (height - 1) + row_size);
  for (int pass = 1; pass <= passes; ++pass) {
    for (int y = 0; y < height; ++y) {
      png_read_row(png, &rows[y * stride], nullptr);
      if (pass == passes) canvas.set_packed_row(y, &rows[y * stride], bits);
    }
  }
  png_read_end(png, nullptr);
  canvas.finish(capture);
}

struct Chunks {
  Bytes header;
  std::vector<Bytes> data;
  bool has_transparency = false;
};

/// Finds the pixels' chunks, and notes what the others say in `capture`.
Chunks read_chunks(Bytes file, Capture& capture) {
  ByteReader reader(file.subspan(png::kSignature.size()));
  Chunks chunks;
  Bytes exif;
  for (std::string_view type; type != "IEND";) {
    const Bytes chunk = reader.take(std::size_t{reader.u32()} + 4);
    const bool intact = reader.u32() == libdeflate_crc32(0, chunk.data(), chunk.size());
    type = as_text(chunk.first(4));
    const bool optional = (type[0] & 0x20) != 0;
    require(intact || (optional && type != "pHYs" && type != "tRNS"), "a wrong checksum");
    const Bytes body = chunk.subspan(4);
    if (type == "IHDR") chunks.header = body;
    if (type == "IDAT" && !body.empty()) chunks.data.push_back(body);
    if (type == "tRNS") chunks.has_transparency = true;
    if (type == "eXIf") exif = body;
    if (type == "pHYs" && body.size() == 9) {
      ByteReader fields(body);
      capture.origin.density = {1.0 * fields.u32(), 1.0 * fields.u32(),
                                fields.u8() == 1 ? Density::Unit::metre : Density::Unit::unitless};
    }
  }
  if (!exif.empty()) apply_exif(exif, capture);
  return chunks;
}

bool inflate(const std::vector<Bytes>& parts, std::span<std::uint8_t> out) {
  ByteWriter joined;
  if (parts.size() > 1) {
    joined.bytes.reserve(parts.back().data() + parts.back().size() - parts.front().data());
    for (const Bytes part : parts) joined.append(part);
  }
  const Bytes in = parts.size() == 1 ? parts.front() : joined.bytes;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return inflater && libdeflate_zlib_decompress(inflater.get(), in.data(), in.size(), out.data(), out.size(),
                                                nullptr) == LIBDEFLATE_SUCCESS;
}

/// Nearly every print is plain 8-bit grey, which this reads three times as fast as libpng. False for any other file.
bool read_plain_grey(const Chunks& chunks, Decoding& decoding, Capture& capture) {
  constexpr std::array<std::uint8_t, 5> kPlainGrey{8, png::kGrey, 0, 0, 0};
  ByteReader header(chunks.header);
  const std::int64_t width = header.u32();
  const std::int64_t height = header.u32();
  decoding.check_size(width, height);
  if (chunks.has_transparency || !std::ranges::equal(header.rest(), kPlainGrey)) return false;

  const std::size_t size = (width + 1) * height;
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(size + png::kUnfilterSlack);
  std::fill_n(&rows[size], png::kUnfilterSlack, 0);
  if (!inflate(chunks.data, {rows.get(), size})) return false;
  Image& image = capture.image = decoding.allocate(width, height, PixelFormat::grey);
  png::unfilter(rows.get(), {image.row(0), image.width(), image.height(), image.stride()});
  return true;
}

}  // namespace

void read_png(Bytes file, Decoding& decoding, Capture& capture) {
  if (!read_plain_grey(read_chunks(file, capture), decoding, capture)) read_with_libpng(file, decoding, capture);
}

}  // namespace ridgeq::codecs
