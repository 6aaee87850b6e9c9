#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"
#include "codecs/png/png.hpp"

namespace ridgeq {
namespace codecs {
namespace {

using namespace std::string_view_literals;

template <typename... Signatures>
bool starts_with(Bytes file, Signatures... signatures) {
  return (as_text(file).starts_with(signatures) || ...);
}

struct Reader {
  ImageFormat format;
  bool (*recognises)(Bytes);
  void (*read)(Bytes, Decoding&, Capture&);
};

constexpr std::array kReaders{
    Reader{ImageFormat::png, [](Bytes file) { return starts_with(file, png::kSignature); }, read_png},
    Reader{ImageFormat::wsq, [](Bytes file) { return starts_with(file, "\xFF\xA0\xFF"); }, read_wsq},
    Reader{ImageFormat::lossless_jpeg, is_lossless_jpeg, read_lossless_jpeg},
    Reader{ImageFormat::jpeg, [](Bytes file) { return starts_with(file, "\xFF\xD8\xFF"); }, read_jpeg},
    Reader{ImageFormat::jpeg2000, [](Bytes file) { return starts_with(file, "\0\0\0\x0CjP  "sv, "\xFF\x4F\xFF\x51"); },
           read_jpeg2000},
    Reader{ImageFormat::bmp, is_bmp, read_bmp},
    Reader{ImageFormat::pnm, is_pnm, read_pnm},
    Reader{ImageFormat::heic, is_heic, read_heic},
};

void read_file(Bytes file, const DecodeOptions& options, std::vector<Decoded>& images) {
  Decoding decoding(options);
  const bool sized = options.raw_width > 0 && options.raw_height > 0;
  // Bare pixels can start with anything.
  const bool raw = sized && std::ssize(file) == std::int64_t{options.raw_width} * options.raw_height;
  if (!raw) {
    if (starts_with(file, "II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv)) return read_tiff(file, decoding, images);
    if (starts_with(file, "FIR\0"sv)) return read_iso_record(file, decoding, images);
    if (is_ansi_nist(file)) return read_ansi_nist(file, decoding, images);
  }
  images.push_back(attempt([&](Capture& capture) {
    if (!raw && read_image(file, decoding, capture)) return;
    if (!sized) unreadable(kUnknownFormat);
    read_raw(file, options.raw_width, options.raw_height, decoding, capture);
  }));
}

}  // namespace

bool read_image(Bytes file, Decoding& decoding, Capture& capture) {
  const auto reader = std::ranges::find_if(kReaders, [&](const Reader& each) { return each.recognises(file); });
  if (reader == kReaders.end()) return false;
  capture.origin.format = reader->format;
  reader->read(file, decoding, capture);
  return true;
}

}  // namespace codecs

std::vector<Decoded> decode(Bytes file, const DecodeOptions& options) {
  std::vector<Decoded> images;
  Decoded whole = codecs::attempt([&](Capture&) {
    codecs::read_file(file, options, images);
    if (images.empty()) codecs::unreadable(kNoFingerImage);
  });
  if (whole.status != DecodeStatus::ok) images.push_back(std::move(whole));
  for (Decoded& image : images) {
    const Origin& origin = image.capture.origin;
    image.capture.ppi = (origin.record_density.known_ppi() ? origin.record_density : origin.density).known_ppi();
  }
  return images;
}

}  // namespace ridgeq
