#include "codecs/records/finger_image.hpp"

#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {
namespace {

using Storage = FingerImage::Storage;

/// Rows start anywhere within a byte, so each is moved to the start of one.
void read_packed(const FingerImage& finger, Canvas& canvas) {
  const std::size_t row_bits = finger.width * finger.bits;
  if (finger.data.size() < packed_size(row_bits * finger.height, 1)) cut_off();
  std::vector<std::uint8_t> row(packed_size(row_bits, 1));
  for (int y = 0; y < finger.height; ++y) {
    const Bytes in = finger.data.subspan(y * row_bits / 8);
    const std::size_t shift = y * row_bits % 8;
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i] = (in[i] << 8 | (i + 1 < in.size() ? in[i + 1] : 0)) >> (8 - shift);
    canvas.set_packed_row(y, row.data(), finger.bits);
  }
}

void read_uncompressed(const FingerImage& finger, Decoding& decoding, Capture& capture) {
  const int channels = finger.storage == Storage::bytes && (finger.bits == 24 || finger.bits == 48) ? 3 : 1;
  const int bits = finger.bits / channels;
  require(bits >= 1 && bits <= 16, "the bits a pixel");
  const bool bitmap = finger.storage == Storage::bitmap;
  Canvas canvas(decoding, finger.width, finger.height,
                bitmap ? kBlackOnWhiteBits : SampleLayout{channels, (1 << bits) - 1});
  if (finger.storage == Storage::packed) {
    read_packed(finger, canvas);
  } else {
    const int stored_bits = bitmap ? 1 : bits <= 8 ? 8 : 16;
    // Nothing else would show a wrong width.
    require(finger.data.size() < packed_size(finger.width * channels, stored_bits) * (finger.height + 1),
            "more pixels than the record's size");
    canvas.set_packed_rows(finger.data, stored_bits);
  }
  canvas.finish(capture);
}

void read_finger(const FingerImage& finger, Decoding& decoding, Capture& capture) {
  capture.from_record = capture.is_print = true;
  capture.position = finger.position;
  capture.absent_fingers = finger.absent_fingers;
  capture.origin.record = finger.record;
  capture.origin.record_density = finger.density;
  if (finger.storage != Storage::compressed) return read_uncompressed(finger, decoding, capture);
  if (!read_image(finger.data, decoding, capture)) unsupported("a record with this compression");
}

}  // namespace

void decode_finger_images(void (*find)(Bytes, std::vector<FingerImage>&), Bytes file, Decoding& decoding,
                          std::vector<Decoded>& images) {
  std::vector<FingerImage> fingers;
  Decoded search = attempt([&](Capture&) { find(file, fingers); });
  check_image_count(fingers.size());
  for (const FingerImage& finger : fingers) {
    images.push_back(attempt([&](Capture& capture) { read_finger(finger, decoding, capture); }));
  }
  if (search.status != DecodeStatus::ok) images.push_back(std::move(search));
}

}  // namespace ridgeq::codecs
