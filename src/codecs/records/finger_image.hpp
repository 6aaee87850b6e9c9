#pragma once

#include "codecs/decoding.hpp"

namespace ridgeq::codecs {

/// What every kind of record says of one of its images.
struct FingerImage {
  enum class Storage : std::uint8_t {
    compressed,  ///< In a format that its content tells, and with a size of its own.
    bytes,       ///< A sample in one byte or two.
    packed,      ///< Samples follow each other bit by bit, across rows too.
    bitmap       ///< One bit, 1 for black, with rows padded to a byte.
  };

  RecordType record = RecordType::none;
  std::optional<int> position;
  std::vector<int> absent_fingers;
  Density density;
  Storage storage = Storage::compressed;
  std::int64_t width = 0;
  std::int64_t height = 0;
  int bits = 8;
  Bytes data;
};

/// Runs `find`, which lists a file's images, and decodes them. A failure of `find` comes after those found until then.
void decode_finger_images(void (*find)(Bytes, std::vector<FingerImage>&), Bytes file, Decoding& decoding,
                          std::vector<Decoded>& images);

}  // namespace ridgeq::codecs
