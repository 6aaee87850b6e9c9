#include <fmt/core.h>
#include <tiffio.h>

#include <cstring>
#include <map>
#include <memory>

#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "io/shared_library.hpp"

#define LIBTIFF(name) RIDGEQ_LOADED(libtiff(), TIFF##name)

namespace ridgeq::codecs {
namespace {

constexpr int kMostChannels = 8;

/// Linked, it and its nine libraries would slow every start of the program.
const io::SharedLibrary& libtiff() {
  static const io::SharedLibrary library("libtiff.so.6", "TIFF needs libtiff 4.5 or later (libtiff6)",
                                         ", or convert the image to PNG");
  return library;
}

/// A TIFF file in memory, turned to one of its pages.
class TiffFile {
 public:
  explicit TiffFile(Bytes bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(LIBTIFF(OpenOptionsAlloc)(),
                                                                               LIBTIFF(OpenOptionsFree));
    LIBTIFF(OpenOptionsSetMaxSingleMemAlloc)(options.get(), kMaxDecodedBytes);
    LIBTIFF(OpenOptionsSetErrorHandlerExtR)(options.get(), on_error, this);
    LIBTIFF(OpenOptionsSetWarningHandlerExtR)(options.get(), on_warning, this);
    // Not mapped, so that read() sees what is asked for beyond the end.
    tiff_ = LIBTIFF(ClientOpenExt)(
        "TIFF", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek,
        [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get());
    has_all_tags_ = !ran_out_;
    if (tiff_ == nullptr) fail();
  }
  TiffFile(const TiffFile&) = delete;
  ~TiffFile() { LIBTIFF(Close)(tiff_); }

  [[nodiscard]] TIFF* get() const { return tiff_; }

  template <typename T>
  [[nodiscard]] T field(std::uint32_t tag, T otherwise) const {
    LIBTIFF(GetField)(tiff_, tag, &otherwise);
    return otherwise;
  }

  /// Tags often come last. libtiff does without those that are cut off, be they the resolution or the link to more
  /// pages.
  [[nodiscard]] bool has_all_tags() const { return has_all_tags_; }

  /// Complaints about a page's tags do not count against its pixels.
  void forget_errors() { error_.clear(); }

  void check(bool succeeded) const {
    if (!succeeded || !error_.empty()) fail();
  }

  bool next_page() {
    if (LIBTIFF(LastDirectory)(tiff_) != 0) return false;
    forget_errors();
    ran_out_ = false;
    if (LIBTIFF(ReadDirectory)(tiff_) == 0) fail();
    has_all_tags_ = !ran_out_;
    return true;
  }

 private:
  static TiffFile& self(void* handle) { return *static_cast<TiffFile*>(handle); }

  [[noreturn]] void fail() const { corrupt(error_.empty() ? "not valid TIFF" : error_); }

  static int on_error(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    if (self(handle).error_.empty()) self(handle).error_ = text.data();
    return 1;
  }

  /// These decoders only warn of damage, and make up the pixels.
  static int on_warning(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments) {
    const std::string_view source = module == nullptr ? "" : module;
    const bool damage = source.starts_with("Fax") || source == "JPEGLib" || source == "PackBitsDecode";
    return damage ? on_error(tiff, handle, module, format, arguments) : 1;
  }

  static tmsize_t read(thandle_t handle, void* out, tmsize_t wanted) {
    TiffFile& file = self(handle);
    const Bytes rest = file.bytes_.subspan(std::min<std::size_t>(file.position_, file.bytes_.size()));
    const tmsize_t count = std::min<tmsize_t>(wanted, std::ssize(rest));
    std::copy_n(rest.data(), count, static_cast<std::uint8_t*>(out));
    file.position_ += count;
    file.ran_out_ |= count < wanted;
    return count;
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    toff_t& position = self(handle).position_;
    return position = offset + (from == SEEK_CUR ? position : from == SEEK_END ? size(handle) : 0);
  }

  static toff_t size(thandle_t handle) { return self(handle).bytes_.size(); }

  Bytes bytes_;
  toff_t position_ = 0;
  bool ran_out_ = false;
  bool has_all_tags_ = true;
  std::string error_;
  TIFF* tiff_ = nullptr;
};

struct TiffPage {
  explicit TiffPage(const TiffFile& file)
      : width(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH, 0)),
        height(file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH, 0)),
        bits(file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)),
        channels(file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)),
        photometric(file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)),
        orientation(file.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT)),
        interleaved(channels == 1 ||
                    file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_CONTIG) {
    std::uint16_t extras = 0;
    const std::uint16_t* meanings = nullptr;
    LIBTIFF(GetField)(file.get(), TIFFTAG_EXTRASAMPLES, &extras, &meanings);
    if (extras > 0) first_extra = meanings[0];
  }

  [[nodiscard]] bool has_alpha() const { return first_extra != EXTRASAMPLE_UNSPECIFIED; }

  /// Its rows are as a Canvas takes them.
  [[nodiscard]] bool is_plain() const {
    if (photometric == PHOTOMETRIC_PALETTE) return channels == 1;
    if (photometric == PHOTOMETRIC_RGB) return interleaved && channels >= 3 && channels <= kMostChannels;
    return photometric <= PHOTOMETRIC_MINISBLACK && interleaved && channels <= kMostChannels;
  }

  std::int64_t width;
  std::int64_t height;
  int bits;
  int channels;
  int photometric;
  int orientation;
  bool interleaved;
  int first_extra = EXTRASAMPLE_UNSPECIFIED;  ///< What the channel after the colours means.
};

Canvas canvas_for(const TiffFile& file, const TiffPage& page, Decoding& decoding) {
  if (page.photometric == PHOTOMETRIC_PALETTE) {
    std::array<const std::uint16_t*, 3> rgb{};
    require(LIBTIFF(GetField)(file.get(), TIFFTAG_COLORMAP, &rgb[0], &rgb[1], &rgb[2]) != 0, "a missing palette");
    std::vector<Rgba> palette(1 << page.bits, {0, 0, 0, 255});
    // Some writers fill the 16-bit entries with 8-bit values.
    const bool deep = std::ranges::any_of(
        rgb, [&](auto* levels) { return std::ranges::max(std::span(levels, palette.size())) > 255; });
    for (std::size_t i = 0; i < palette.size(); ++i) {
      for (int c = 0; c < 3; ++c) palette[i][c] = rgb[c][i] >> (deep ? 8 : 0);
    }
    return {decoding, page.width, page.height, palette};
  }
  const int colours = page.photometric == PHOTOMETRIC_RGB ? 3 : 1;
  const int used = std::min(colours + (page.has_alpha() ? 1 : 0), page.channels);
  return {decoding, page.width, page.height,
          SampleLayout{used, (1 << page.bits) - 1, page.photometric == PHOTOMETRIC_MINISWHITE,
                       page.first_extra == EXTRASAMPLE_ASSOCALPHA, page.channels - used}};
}

void read_plain(const TiffFile& file, const TiffPage& page, Decoding& decoding, Capture& capture) {
  Canvas canvas = canvas_for(file, page, decoding);
  const std::size_t row_size = packed_size(page.width * page.channels, page.bits);
  std::vector<std::uint16_t> row(row_size / 2 + 1);
  auto* const row_bytes = reinterpret_cast<std::uint8_t*>(row.data());
  // libtiff gives 16-bit samples in this machine's byte order.
  const auto deliver = [&](int y) {
    page.bits == 16 ? canvas.set_row(y, row.data()) : canvas.set_packed_row(y, row_bytes, page.bits);
  };

  if (LIBTIFF(IsTiled)(file.get()) == 0) {
    for (int y = 0; y < page.height; ++y) {
      file.check(LIBTIFF(ReadScanline)(file.get(), row_bytes, y, 0) >= 0);
      deliver(y);
    }
    return canvas.finish(capture);
  }

  const std::int64_t tile_width = file.field<std::uint32_t>(TIFFTAG_TILEWIDTH, 0);
  const std::int64_t tile_height = file.field<std::uint32_t>(TIFFTAG_TILELENGTH, 0);
  require(tile_width > 0 && tile_width % 8 == 0, "the width of the tiles");
  const std::int64_t across = (page.width + tile_width - 1) / tile_width;
  decoding.admit(across * tile_width, tile_height, page.channels * page.bits / 8.0);
  const std::size_t tile_row_size = packed_size(tile_width * page.channels, page.bits);
  const std::size_t tile_size = tile_row_size * tile_height;
  require(LIBTIFF(TileSize64)(file.get()) == tile_size, "the size of the tiles");
  const auto tiles = std::make_unique_for_overwrite<std::uint8_t[]>(tile_size * across);
  for (int y = 0; y < page.height; ++y) {
    for (int i = 0; i < across; ++i) {
      std::uint8_t* tile = &tiles[i * tile_size];
      if (y % tile_height == 0) file.check(LIBTIFF(ReadTile)(file.get(), tile, i * tile_width, y, 0, 0) >= 0);
      const std::size_t start = i * tile_row_size;
      std::memcpy(row_bytes + start, tile + y % tile_height * tile_row_size, std::min(tile_row_size, row_size - start));
    }
    deliver(y);
  }
  canvas.finish(capture);
}

/// libtiff converts the rarer colour types and layouts itself, a whole page at once.
void read_converted(const TiffFile& file, const TiffPage& page, Decoding& decoding, Capture& capture) {
  std::array<char, 1024> cause{};
  if (page.bits % 8 != 0 || LIBTIFF(RGBAImageOK)(file.get(), cause.data()) == 0)
    unsupported("TIFF with this colour type");
  decoding.admit(page.width, page.height, 4 + page.channels * page.bits / 8.0);
  Canvas canvas(decoding, page.width, page.height,
                page.has_alpha() ? SampleLayout{.channels = 4, .premultiplied = true}
                                 : SampleLayout{.channels = 3, .other_channels = 1});
  const auto pixels = std::make_unique_for_overwrite<std::uint32_t[]>(page.width * page.height);
  // Asking for the page's own orientation leaves the pixels as they are stored.
  file.check(LIBTIFF(ReadRGBAImageOriented)(file.get(), page.width, page.height, pixels.get(), page.orientation, 1) !=
             0);
  for (int y = 0; y < page.height; ++y) canvas.set_row(y, reinterpret_cast<std::uint8_t*>(&pixels[y * page.width]));
  canvas.finish(capture);
}

void check_compression(std::uint16_t code) {
  if (LIBTIFF(IsCODECConfigured)(code) != 0) return;
  static const std::map<int, std::string_view> kNames{{33003, "JPEG 2000"}, {33005, "JPEG 2000"}, {34712, "JPEG 2000"},
                                                      {34934, "JPEG XR"},   {50002, "JPEG XL"},   {52546, "JPEG XL"}};
  unsupported(kNames.contains(code) ? fmt::format("{} within TIFF", kNames.at(code))
                                    : fmt::format("TIFF with compression {}, for which libtiff has no decoder,", code));
}

void read_page(TiffFile& file, Decoding& decoding, Capture& capture) {
  const TiffPage page(file);
  capture.origin.format = ImageFormat::tiff;
  if (!file.has_all_tags()) cut_off();
  capture.orientation = static_cast<Orientation>(std::clamp(page.orientation, 1, 8));
  if (const float x = file.field(TIFFTAG_XRESOLUTION, 0.0F); x > 0) {
    const int unit = file.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    capture.origin.density = {x, file.field(TIFFTAG_YRESOLUTION, x), tiff_unit(unit)};
  }
  const int format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  if (page.bits < 1 || page.bits > 16 || (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID)) {
    unsupported("TIFF with signed, floating-point or 32-bit samples");
  }
  check_compression(file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE));
  file.forget_errors();
  (page.is_plain() ? read_plain : read_converted)(file, page, decoding, capture);
}

}  // namespace

void read_tiff(Bytes bytes, Decoding& decoding, const ImageSink& take) {
  TiffFile file(bytes);
  decoding.count_images(LIBTIFF(NumberOfDirectories)(file.get()));
  do {
    const bool thumbnail_or_mask =
        (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
    if (!thumbnail_or_mask) take(attempt([&](Capture& capture) { read_page(file, decoding, capture); }));
  } while (file.next_page());
}

}  // namespace ridgeq::codecs
