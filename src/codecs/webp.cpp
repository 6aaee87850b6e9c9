#include <webp/decode.h>

#include <memory>

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "io/shared_library.hpp"

#define WEBP(name) RIDGEQ_LOADED(libwebp(), WebP##name)

namespace ridgeq::codecs {
namespace {

constexpr std::size_t kHeaderSize = 12;
constexpr double kWorkingBytes = 8;  // The RGBA result, and as much again within the lossless decoder.

const io::SharedLibrary& libwebp() {
  static const io::SharedLibrary library("libwebp.so.7", "WebP needs libwebp (libwebp7)",
                                         ", or convert the image to PNG");
  return library;
}

void check(VP8StatusCode status) {
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) cut_off();
  if (status == VP8_STATUS_UNSUPPORTED_FEATURE) unsupported("this kind of WebP");
  require(status == VP8_STATUS_OK, "not valid WebP");
}

/// libwebp's decoder passes over EXIF, which comes after the pixels and holds the orientation.
void read_exif(Bytes file, Capture& capture) {
  ByteReader riff(file.subspan(4));
  ByteReader chunks(riff.take(riff.little_endian(4)));
  for (chunks.skip(4); chunks.rest().size() >= 8;) {
    const std::string_view type = as_text(chunks.take(4));
    const Bytes body = chunks.take(chunks.little_endian(4));
    if (body.size() % 2 == 1 && !chunks.empty()) chunks.skip(1);
    // Some writers keep the prefix that EXIF has in a JPEG file.
    if (type == "EXIF")
      apply_exif(body.size() > 6 && as_text(body).starts_with("Exif") ? body.subspan(6) : body, capture);
  }
}

}  // namespace

bool is_webp(Bytes file) {
  return file.size() >= kHeaderSize && as_text(file).starts_with("RIFF") && as_text(file).substr(8, 4) == "WEBP";
}

void read_webp(Bytes file, Decoding& decoding, Capture& capture) {
  read_exif(file, capture);
  WebPDecoderConfig config;
  WEBP(InitDecoderConfigInternal)(&config, WEBP_DECODER_ABI_VERSION);
  check(WEBP(GetFeaturesInternal)(file.data(), file.size(), &config.input, WEBP_DECODER_ABI_VERSION));
  const WebPBitstreamFeatures& features = config.input;
  if (features.has_animation != 0) unsupported("an animated WebP");
  decoding.admit(features.width, features.height, kWorkingBytes);

  config.output.colorspace = features.has_alpha != 0 ? MODE_RGBA : MODE_RGB;
  const std::unique_ptr<WebPDecBuffer, void (*)(WebPDecBuffer*)> owner(&config.output, WEBP(FreeDecBuffer));
  check(WEBP(Decode)(file.data(), file.size(), &config));
  const WebPRGBABuffer& pixels = config.output.u.RGBA;
  Canvas canvas(decoding, config.output.width, config.output.height, {.channels = features.has_alpha != 0 ? 4 : 3});
  for (int y = 0; y < config.output.height; ++y) canvas.set_row(y, pixels.rgba + std::ptrdiff_t{pixels.stride} * y);
  canvas.finish(capture);
}

}  // namespace ridgeq::codecs
