#include <gif_lib.h>

#include <utility>

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "io/shared_library.hpp"

#define GIFLIB(name) RIDGEQ_LOADED(giflib(), name)

namespace ridgeq::codecs {
namespace {

const io::SharedLibrary& giflib() {
  static const io::SharedLibrary library("libgif.so.7", "GIF needs giflib 5.1 or later (libgif7)",
                                         ", or convert the image to PNG");
  return library;
}

/// A GIF file in memory, read from front to back.
class GifFile {
 public:
  explicit GifFile(Bytes bytes) : rest_(bytes) {
    int error = 0;
    gif_ = GIFLIB(DGifOpen)(this, read, &error);
    if (gif_ == nullptr) fail(error);
  }
  GifFile(const GifFile&) = delete;
  ~GifFile() { close_(gif_, nullptr); }

  /// Moves to the next image. False at the end of the file, whose trailer may be missing.
  bool next_image() {
    while (!rest_.empty()) {
      GifRecordType type = UNDEFINED_RECORD_TYPE;
      check(GIFLIB(DGifGetRecordType)(gif_, &type));
      if (type != EXTENSION_RECORD_TYPE) return type == IMAGE_DESC_RECORD_TYPE;
      read_extension();
    }
    return false;
  }

  void read_image(Decoding& decoding, Capture& capture) {
    check(GIFLIB(DGifGetImageDesc)(gif_));
    const GifImageDesc& image = gif_->Image;
    Canvas canvas(decoding, image.Width, image.Height, palette());
    // Each pass of rows has a first row and a step.
    using Passes = std::vector<std::pair<int, int>>;
    std::vector<std::uint8_t> row(image.Width);
    for (const auto& [first, step] : image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < image.Height; y += step) {
        check(GIFLIB(DGifGetLine)(gif_, row.data(), image.Width));
        canvas.set_row(y, row.data());
      }
    }
    canvas.finish(capture);
  }

 private:
  static int read(GifFileType* gif, GifByteType* out, int wanted) {
    GifFile& file = *static_cast<GifFile*>(gif->UserData);
    const std::size_t count = std::min<std::size_t>(wanted, file.rest_.size());
    std::copy_n(file.rest_.data(), count, out);
    file.rest_ = file.rest_.subspan(count);
    file.ran_out_ |= std::cmp_less(count, wanted);
    return static_cast<int>(count);
  }

  [[noreturn]] void fail(int error) const {
    if (ran_out_) cut_off();
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM) throw std::bad_alloc();
    const char* cause = GIFLIB(GifErrorString)(error);
    corrupt(cause != nullptr ? cause : "not valid GIF");
  }

  void check(int result) const {
    if (result != GIF_OK) fail(gif_->Error);
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(GIFLIB(DGifGetExtension)(gif_, &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) GIFLIB(DGifExtensionToGCB)(block[0], block + 1, &control_);
    while (block != nullptr) check(GIFLIB(DGifGetExtensionNext)(gif_, &block));
  }

  [[nodiscard]] std::vector<Rgba> palette() const {
    const ColorMapObject* colours = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    require(colours != nullptr, "a missing palette");
    std::vector<Rgba> entries;
    for (const auto& [red, green, blue] : std::span(colours->Colors, colours->ColorCount)) {
      const std::uint8_t alpha = std::ssize(entries) == control_.TransparentColor ? 0 : 255;
      entries.push_back({red, green, blue, alpha});
    }
    return entries;
  }

  Bytes rest_;
  bool ran_out_ = false;
  GraphicsControlBlock control_{0, false, 0, NO_TRANSPARENT_COLOR};
  decltype(DGifCloseFile)* close_ = GIFLIB(DGifCloseFile);
  GifFileType* gif_ = nullptr;
};

}  // namespace

void read_gif(Bytes file, Decoding& decoding, Capture& capture) {
  GifFile gif(file);
  if (!gif.next_image()) cut_off();
  gif.read_image(decoding, capture);
  if (gif.next_image()) unsupported("an animated GIF");
}

}  // namespace ridgeq::codecs
