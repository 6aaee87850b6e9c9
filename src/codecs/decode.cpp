#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"

namespace ridgeq {

std::vector<Decoded> decode(Bytes file, const DecodeOptions& options) {
  using namespace codecs;
  Decoding decoding(options);
  std::vector<Decoded> images;
  images.push_back(attempt([&](Capture& capture) {
    if (as_text(file).starts_with("\x89PNG\r\n\x1a\n")) {
      capture.origin.format = ImageFormat::png;
      read_png(file, decoding, capture);
    } else if (as_text(file).starts_with("\xff\xd8")) {
      capture.origin.format = ImageFormat::jpeg;
      read_jpeg(file, decoding, capture);
    } else {
      throw Failure(DecodeStatus::unreadable, std::string(kUnknownFormat));
    }
    capture.ppi = capture.origin.density.known_ppi();
  }));
  return images;
}

}  // namespace ridgeq
