#include "codecs/records/finger_image.hpp"

#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "codecs/records/containers.hpp"
#include "codecs/records/transaction.hpp"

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

bool is_within(int code, int first, int last) { return code >= first && code <= last; }

/// The codes are those of ANSI/NIST-ITL's tables of positions and impression types, which ISO's follow.
void refuse_what_is_no_finger(const FingerImage& finger) {
  const int position = finger.position.value_or(0);
  if (is_within(position, 20, 38) || is_within(position, 81, 86) || is_within(finger.impression, 10, 15))
    unreadable("a palm print is not supported; give the fingers' own images");
  if (is_within(position, 60, 79)) unreadable("a footprint is not supported; give a fingerprint");
  if (is_within(finger.impression, 4, 7))
    unreadable("a latent print is not supported; give a plain or rolled impression");
}

void read_finger(const FingerImage& finger, Decoding& decoding, Capture& capture) {
  capture.from_record = true;
  capture.position = finger.position;
  capture.slap = finger.slap;
  capture.contactless = is_within(finger.impression, 24, 27) || is_within(finger.impression, 41, 43);
  capture.origin.record = finger.record;
  capture.origin.record_density = finger.density;
  if (decoding.colour() != DecodeOptions::Colour::nfiq2) refuse_what_is_no_finger(finger);
  if (finger.storage != Storage::compressed) {
    read_uncompressed(finger, decoding, capture);
  } else if (!read_image(finger.data, decoding, capture)) {
    unreadable("the record's image is encrypted, or compressed in an unknown way; decrypt it, or export it as PNG");
  }
  capture.is_print = !capture.contactless;
}

using FindImages = void (*)(Bytes, std::vector<FingerImage>&);

FindImages finder_for(Bytes file) {
  if (as_text(file).starts_with(std::string_view("FIR\0", 4))) return find_iso_19794_images;
  if (is_ansi_nist(file)) return find_ansi_nist_images;
  return is_iso_39794(file) ? find_iso_39794_images : nullptr;
}

/// A failure of `find` comes after the images that were found until then. `position` serves those that state none.
void read_images(FindImages find, Bytes file, std::optional<int> position, Decoding& decoding, const ImageSink& take) {
  std::vector<FingerImage> fingers;
  Decoded search = attempt([&](Capture&) { find(file, fingers); });
  decoding.count_images(fingers.size());
  for (FingerImage& finger : fingers) {
    if (position && finger.position.value_or(0) == 0) finger.position = position;
    take(attempt([&](Capture& capture) { read_finger(finger, decoding, capture); }));
  }
  if (search.status != DecodeStatus::ok) take(std::move(search));
}

void find_bare_image(Bytes file, std::vector<FingerImage>& fingers) { fingers.emplace_back().data = file; }

}  // namespace

void add_corner(SlapNotes& notes, int position, int x, int y, bool is_first) {
  if (is_first && notes.boxes.size() < kMostSlapNotes) notes.boxes.push_back({position, x, y, x, y});
  if (notes.boxes.empty() || notes.boxes.back().position != position) return;
  FingerBox& box = notes.boxes.back();
  box = {position, std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
}

bool read_record(Bytes file, Decoding& decoding, const ImageSink& take) {
  if (const FindImages find = finder_for(file)) {
    read_images(find, file, std::nullopt, decoding, take);
    return true;
  }
  bool has_image = false;
  bool has_template = false;
  const bool is_container = for_each_finger_block(file, [&](const DataBlock& block) {
    if (is_minutiae_record(block.data)) {
      has_template = true;
      return;
    }
    has_image = true;
    const FindImages find = finder_for(block.data);
    read_images(find != nullptr ? find : find_bare_image, block.data, block.position, decoding, take);
  });
  if (has_template && !has_image) unreadable("the file holds only minutiae templates; give it to `ridgeq template`");
  return is_container;
}

}  // namespace ridgeq::codecs
