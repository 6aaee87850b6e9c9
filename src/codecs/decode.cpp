#include <exception>

#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"
#include "codecs/png/png.hpp"
#include "codecs/records/finger_image.hpp"

namespace ridgeq {
namespace codecs {
namespace {

using namespace std::string_view_literals;

template <typename... Signatures>
bool starts_with(Bytes file, Signatures... signatures) {
  return (as_text(file).starts_with(signatures) || ...);
}

struct FormatReader {
  ImageFormat format;
  bool (*recognises)(Bytes);
  void (*read)(Bytes, Decoding&, Capture&);
};

constexpr std::array kReaders{
    FormatReader{ImageFormat::png, [](Bytes file) { return starts_with(file, png::kSignature); }, read_png},
    FormatReader{ImageFormat::wsq, [](Bytes file) { return starts_with(file, "\xFF\xA0\xFF"); }, read_wsq},
    FormatReader{ImageFormat::lossless_jpeg, is_lossless_jpeg, read_lossless_jpeg},
    FormatReader{ImageFormat::jpeg, [](Bytes file) { return starts_with(file, "\xFF\xD8\xFF"); }, read_jpeg},
    FormatReader{ImageFormat::jpeg2000,
                 [](Bytes file) { return starts_with(file, "\0\0\0\x0CjP  "sv, "\xFF\x4F\xFF\x51"); }, read_jpeg2000},
    FormatReader{ImageFormat::bmp, is_bmp, read_bmp},
    FormatReader{ImageFormat::pnm, is_pnm, read_pnm},
    FormatReader{ImageFormat::heic, is_heic, read_heic},
    FormatReader{ImageFormat::webp, is_webp, read_webp},
    FormatReader{ImageFormat::gif, [](Bytes file) { return starts_with(file, "GIF87a", "GIF89a"); }, read_gif},
};

void read_file(Bytes file, const DecodeOptions& options, const ImageSink& take) {
  Decoding decoding(options);
  const bool sized = options.raw_width > 0 && options.raw_height > 0;
  // Bare pixels can start with anything.
  const bool raw = sized && std::ssize(file) == std::int64_t{options.raw_width} * options.raw_height;
  if (!raw) {
    if (starts_with(file, "II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv)) return read_tiff(file, decoding, take);
    if (read_record(file, decoding, take)) return;
  }
  take(attempt([&](Capture& capture) {
    if (!raw && read_image(file, decoding, capture)) return;
    if (sized) return read_raw(file, options.raw_width, options.raw_height, decoding, capture);
    // Scripts match on the one message that NIST's tool has for all of these.
    if (options.colour != DecodeOptions::Colour::nfiq2) refuse_other_formats(file);
    unreadable(kUnknownFormat);
  }));
}

/// Carries the caller's own exception past attempt(), which would take it for a fault of the file.
struct CallersException {
  std::exception_ptr thrown;
};

}  // namespace

bool read_image(Bytes file, Decoding& decoding, Capture& capture) {
  const auto reader = std::ranges::find_if(kReaders, [&](const FormatReader& each) { return each.recognises(file); });
  if (reader == kReaders.end()) return false;
  capture.origin.format = reader->format;
  reader->read(file, decoding, capture);
  return true;
}

}  // namespace codecs

void decode_each(Bytes file, const DecodeOptions& options, const std::function<void(Decoded)>& take) try {
  bool any = false;
  const codecs::ImageSink hand_over = [&](Decoded image) {
    any = true;
    const Origin& origin = image.capture.origin;
    image.capture.ppi = (origin.record_density.known_ppi() ? origin.record_density : origin.density).known_ppi();
    try {
      take(std::move(image));
    } catch (...) {
      throw codecs::CallersException{std::current_exception()};
    }
  };
  Decoded whole = codecs::attempt([&](Capture&) {
    codecs::read_file(file, options, hand_over);
    if (!any) codecs::unreadable(kNoFingerImage);
  });
  if (whole.status != DecodeStatus::ok) hand_over(std::move(whole));
} catch (const codecs::CallersException& passing) {
  std::rethrow_exception(passing.thrown);
}

std::vector<Decoded> decode(Bytes file, const DecodeOptions& options) {
  std::vector<Decoded> images;
  decode_each(file, options, [&](Decoded image) { images.push_back(std::move(image)); });
  return images;
}

}  // namespace ridgeq
