// ISO/IEC 19794-4 finger image records: the editions of 2005 and 2011, and INCITS 381, on which the first was based.

#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"
#include "codecs/records/finger_image.hpp"

namespace ridgeq::codecs {
namespace {

constexpr std::size_t kHeaderSize2005 = 32;
constexpr std::size_t kProductIdSize = 4;  // All that INCITS 381 adds to that header.

/// The fields from the scale's unit to the compression, which both editions share.
void read_coding(ByteReader& reader, FingerImage& finger) {
  const Density::Unit unit = jfif_unit(reader.u8());
  reader.skip(4);  // The scanner's resolution, from which the image may have been resampled.
  finger.density = {1.0 * reader.u16(), 1.0 * reader.u16(), unit};
  finger.bits = reader.u8();
  const int compression = reader.u8();
  using Storage = FingerImage::Storage;
  finger.storage = compression == 0 ? Storage::bytes : compression == 1 ? Storage::packed : Storage::compressed;
}

/// Whether a header of `size` bytes has a scale's unit and a depth where they belong, and a block after it.
bool has_header_of(Bytes file, std::size_t size) {
  if (file.size() < size + 4) return false;
  const int unit = file[size - 13];
  const int bits = file[size - 4];
  const std::size_t first_block = ByteReader(file.subspan(size)).u32();
  return (unit == 1 || unit == 2) && bits >= 1 && bits <= 16 && first_block >= 14 && first_block <= file.size() - size;
}

void find_2005(Bytes file, std::vector<FingerImage>& fingers) {
  const bool incits = !has_header_of(file, kHeaderSize2005) && has_header_of(file, kHeaderSize2005 + kProductIdSize);
  ByteReader reader(file.subspan(8));
  const std::size_t length = reader.big_endian(6);
  reader.skip((incits ? kProductIdSize : 0) + 4);  // The device, and its acquisition level.
  const std::size_t positions = reader.u8();
  FingerImage finger;
  finger.record = RecordType::iso_2005;
  read_coding(reader, finger);
  reader.skip(2);
  // A position may have several views, so only the length tells the number of blocks.
  while (fingers.size() < positions || file.size() - reader.rest().size() < length) {
    ByteReader block = reader.block();
    finger.position = block.u8();
    block.skip(3);  // The views and the quality.
    finger.impression = block.u8();
    finger.width = block.u16();
    finger.height = block.u16();
    block.skip(1);
    finger.data = block.rest();
    fingers.push_back(finger);
    check_image_count(fingers.size());
  }
}

void read_segments(ByteReader block, SlapNotes& notes) {
  constexpr int kFailed = 255;
  block.skip(9);  // The algorithms, and the segmentation's quality.
  for (int count = block.u8(); count > 0 && count != kFailed; --count) {
    const int position = block.u8();
    block.skip(1);  // The quality.
    for (int corner = 0, corners = block.u8(); corner < corners; ++corner) {
      const int x = block.u16();
      add_corner(notes, position, x, block.u16(), corner == 0);
    }
    block.skip(1);  // The angle.
  }
}

/// The blocks of extended data after an image. Writers disagree on their lengths, and the image is sound without them.
SlapNotes slap_notes(ByteReader blocks) {
  enum BlockType : std::uint8_t { kSegments = 1, kAnnotations };
  constexpr std::size_t kBlockHeaderSize = 4;
  SlapNotes notes;
  try {
    while (!blocks.empty()) {
      const int type = blocks.u16();
      const std::size_t size = std::max<std::size_t>(blocks.u16(), kBlockHeaderSize) - kBlockHeaderSize;
      ByteReader block(blocks.rest());
      if (type == kSegments) read_segments(block, notes);
      // Both annotations, "amputated" and "unusable, as when bandaged", mean that the finger left no print.
      for (int count = type == kAnnotations ? block.u8() : 0; count > 0; --count) {
        if (const int position = block.take(2)[0]; notes.absent.size() < kMostSlapNotes)
          notes.absent.push_back(position);
      }
      blocks.skip(size);
    }
  } catch (const Failure&) {
    return notes;
  }
  return notes;
}

void find_2011(Bytes file, std::vector<FingerImage>& fingers) {
  ByteReader reader(file.subspan(8));
  reader.skip(4);
  const int representations = reader.u16();
  check_image_count(representations);
  const bool certified = reader.u8() != 0;
  reader.skip(1);
  for (int i = 0; i < representations; ++i) {
    ByteReader block = reader.block();
    block.skip(14);                           // The time and the device.
    block.skip(std::size_t{5} * block.u8());  // Quality scores.
    if (certified) block.skip(std::size_t{3} * block.u8());
    FingerImage finger;
    finger.record = RecordType::iso_2011;
    finger.position = block.u8();
    block.skip(1);
    read_coding(block, finger);
    finger.impression = block.u8();
    finger.width = block.u16();
    finger.height = block.u16();
    finger.data = block.take(block.u32());
    finger.slap = slap_notes(block);
    fingers.push_back(finger);
  }
}

}  // namespace

void find_iso_19794_images(Bytes file, std::vector<FingerImage>& fingers) {
  const std::string_view version = as_text(ByteReader(file.subspan(4)).take(4)).substr(0, 3);
  if (version != "010" && version != "020")
    unreadable("only the 2005 and 2011 editions of ISO 19794-4 are read; export the images");
  (version == "010" ? find_2005 : find_2011)(file, fingers);
}

}  // namespace ridgeq::codecs
