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
  int impression = 0;  ///< The code that ANSI/NIST and ISO share; 0 is a plain impression on a scanner.
  SlapNotes slap;
  Density density;
  Storage storage = Storage::compressed;
  std::int64_t width = 0;
  std::int64_t height = 0;
  int bits = 8;
  Bytes data;
};

/// A slap has no more fingers than this, so longer lists of notes are cut.
inline constexpr std::size_t kMostSlapNotes = 10;

/// Adds the corner of a finger's outline to its box, which is the last of `notes` unless `is_first`.
void add_corner(SlapNotes& notes, int position, int x, int y, bool is_first);

// Each of these lists a record's images, and throws Failure where it cannot find the next.
void find_ansi_nist_images(Bytes file, std::vector<FingerImage>& fingers);
void find_iso_19794_images(Bytes file, std::vector<FingerImage>& fingers);
void find_iso_39794_images(Bytes file, std::vector<FingerImage>& fingers);

bool is_iso_39794(Bytes file);

/// Gives a result for each finger image of a record, or of the records in a container. False for any other file.
bool read_record(Bytes file, Decoding& decoding, const ImageSink& take);

}  // namespace ridgeq::codecs
