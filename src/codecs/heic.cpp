#include <libheif/heif.h>

#include <memory>

#include "codecs/boxes.hpp"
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
  static const io::SharedLibrary library("libheif.so.1", "HEIC and AVIF need libheif 1.13 or later (libheif1)",
                                         ", or convert the photo to JPEG");
  return library;
}

void check(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.code == heif_error_Memory_allocation_error) throw std::bad_alloc();
  // Newer releases, which load their decoders as plugins, have one more code after those of the oldest header.
  if (error.subcode == heif_suberror_Unsupported_codec || error.code > heif_error_Color_profile_does_not_exist) {
    unreadable(
        "libheif has no decoder for this photo; install libheif-plugin-libde265 for HEIC or libheif-plugin-dav1d for "
        "AVIF, or convert the photo to JPEG");
  }
  if (error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype)
    unsupported("this kind of HEIF");
  corrupt(error.message);
}

/// Whether the file has the tone-mapped item that iOS 18 writes, which libheif knows from release 1.18.
bool is_too_new(Bytes file) {
  constexpr std::uint32_t kVersionWithToneMaps = 1 << 24 | 18 << 16;
  return HEIF(get_version_number)() < kVersionWithToneMaps &&
         as_text(find_box(file, "ftyp")).find("tmap") != std::string_view::npos;
}

/// A copy in which only the references that make up the primary image are left: its tiles and its alpha. The others
/// tie gain maps, thumbnails and metadata to items that an older libheif does not know, and it refuses the whole file.
std::vector<std::uint8_t> without_side_references(Bytes file) {
  constexpr std::size_t kVersionAndFlags = 4;
  ByteReader meta(find_box(file, "meta"));
  meta.skip(kVersionAndFlags);
  const auto id_size = [](ByteReader& box) { return box.take(kVersionAndFlags)[0] == 0 ? 2 : 4; };
  ByteReader primary_box(find_box(meta.rest(), "pitm"));
  const std::uint64_t primary = primary_box.big_endian(id_size(primary_box));

  std::vector<std::uint8_t> copy(file.begin(), file.end());
  ByteReader references(find_box(meta.rest(), "iref"));
  for (const int size = id_size(references); !references.empty();) {
    ByteReader reference = references.block();
    const Bytes type = reference.take(4);
    reference.skip(size);
    const bool only_to_primary = reference.u16() == 1 && reference.big_endian(size) == primary;
    if (as_text(type) == "dimg" || only_to_primary) continue;
    std::ranges::copy(std::string_view("free"), copy.begin() + (type.data() - file.data()));
  }
  return copy;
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
  const bool too_new = is_too_new(file);
  const std::vector<std::uint8_t> simplified = too_new ? without_side_references(file) : std::vector<std::uint8_t>();
  if (too_new) file = simplified;
  const auto context = owned(HEIF(context_alloc)(), HEIF(context_free));
  HEIF(context_set_max_decoding_threads)(context.get(), 0);
  const heif_error opening =
      HEIF(context_read_from_memory_without_copy)(context.get(), file.data(), file.size(), nullptr);
  if (too_new && opening.code != heif_error_Ok && opening.subcode != heif_suberror_End_of_data)
    unreadable("libheif is too old for this photo; update it to 1.18 or later, or convert the photo to JPEG");
  check(opening);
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
