#include <libheif/heif.h>

#include <memory>

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "io/shared_library.hpp"

#define HEIF(name) RIDGEQ_LOADED(libheif(), heif_##name)

namespace ridgeq::codecs {
namespace {

constexpr double kWorkingBytes = 6;

/// Never linked: Debian's build brings an encoder under the GPL with it.
const io::SharedLibrary& libheif() {
  static const io::SharedLibrary library("libheif.so.1",
                                         "HEIC needs libheif; install it (libheif1), or convert the photo to JPEG");
  return library;
}

void check(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.code == heif_error_Memory_allocation_error) throw std::bad_alloc();
  if (error.code == heif_error_Unsupported_feature) unsupported("this kind of HEIF");
  corrupt(error.message);
}

template <typename T, typename Release>
auto owned(T* object, Release* release) {
  return std::unique_ptr<T, Release*>(object, release);
}

}  // namespace

bool is_heic(Bytes file) {
  constexpr std::array<std::string_view, 6> kBrands{"ftypheic", "ftypheix", "ftypheim",
                                                    "ftypheis", "ftypmif1", "ftypavif"};
  return file.size() >= 12 && std::ranges::find(kBrands, as_text(file.subspan(4, 8))) != kBrands.end();
}

void read_heic(Bytes file, Decoding& decoding, Capture& capture) {
  const auto context = owned(HEIF(context_alloc)(), HEIF(context_free));
  HEIF(context_set_max_decoding_threads)(context.get(), 0);
  check(HEIF(context_read_from_memory_without_copy)(context.get(), file.data(), file.size(), nullptr));
  heif_image_handle* primary = nullptr;
  check(HEIF(context_get_primary_image_handle)(context.get(), &primary));
  const auto handle = owned(primary, HEIF(image_handle_release));
  decoding.admit(HEIF(image_handle_get_width)(primary), HEIF(image_handle_get_height)(primary), kWorkingBytes);

  // libheif turns the picture upright; the EXIF orientation of a HEIF file only repeats that.
  const bool alpha = HEIF(image_handle_has_alpha_channel)(primary) != 0;
  const auto options = owned(HEIF(decoding_options_alloc)(), HEIF(decoding_options_free));
  options->convert_hdr_to_8bit = 1;
  heif_image* decoded = nullptr;
  check(HEIF(decode_image)(primary, &decoded, heif_colorspace_RGB,
                           alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, options.get()));
  const auto image = owned(decoded, HEIF(image_release));

  int stride = 0;
  const std::uint8_t* pixels = HEIF(image_get_plane_readonly)(decoded, heif_channel_interleaved, &stride);
  require(pixels != nullptr, "an image without pixels");
  const int height = HEIF(image_get_height)(decoded, heif_channel_interleaved);
  Canvas canvas(decoding, HEIF(image_get_width)(decoded, heif_channel_interleaved), height,
                {.channels = alpha ? 4 : 3});
  for (int y = 0; y < height; ++y) canvas.set_row(y, pixels + std::ptrdiff_t{stride} * y);
  canvas.finish(capture);
}

}  // namespace ridgeq::codecs
