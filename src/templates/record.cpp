// Finger minutiae records: ISO/IEC 19794-2 of 2005 and 2011, and ANSI INCITS 378, which has the same signature.

#include <cmath>
#include <exception>

#include "codecs/bytes.hpp"
#include "templates/formats.hpp"

namespace ridgeq::templates {
namespace {

using codecs::ByteReader;
using codecs::require;
using namespace std::string_view_literals;

constexpr double kIsoAngleStep = 360.0 / 256;
constexpr double kAnsiAngleStep = 2;

constexpr unsigned kShortestAnsiRecord = 26;

struct RecordLayout {
  double x_scale;
  double y_scale;
  double angle_step;
  int bytes;  ///< Of a minutia: the sixth is its quality.
};

StoredTemplate read_minutiae(ByteReader& reader, int position, const RecordLayout& layout) {
  constexpr int kCoordinate = 0x3FFF;  // The two bits above hold the type.
  StoredTemplate finger;
  finger.position = finger_position(position);
  for (int count = reader.u8(); count > 0; --count) {
    ByteReader minutia(reader.take(layout.bytes));
    finger.minutiae.push_back({(minutia.u16() & kCoordinate) * layout.x_scale,
                               (minutia.u16() & kCoordinate) * layout.y_scale,
                               std::fmod(minutia.u8() * layout.angle_step, 360)});
  }
  return finger;
}

/// Ridge counts, cores and the like. Real files overstate the last view's length, and nothing after it is needed.
void skip_extensions(ByteReader& reader, bool is_last_of_whole_record) {
  const std::size_t length = reader.u16();
  reader.skip(is_last_of_whole_record ? std::min(length, reader.rest().size()) : length);
}

/// Takes a record's length, and tells whether that many bytes are there.
bool take_length(ByteReader& reader, int bytes) {
  constexpr std::size_t kSignatureAndVersion = 8;
  const std::size_t size = kSignatureAndVersion + reader.rest().size();
  return reader.big_endian(bytes) <= size;
}

std::vector<StoredTemplate> read_first_edition(ByteReader reader, const Options& options) {
  // ISO gives the length in four bytes. ANSI gives it in two, or as 0 and then in four.
  ByteReader ahead = reader;
  const unsigned first = ahead.u16();
  const bool long_ansi = first == 0 && ahead.u16() < kShortestAnsiRecord - 2;
  const bool ansi = long_ansi || first >= kShortestAnsiRecord;
  const bool is_whole = take_length(reader, long_ansi ? 6 : ansi ? 2 : 4);
  reader.skip(ansi ? 4 : 0);  // The product.
  reader.skip(6);             // The device, and the image's size.
  const RecordLayout layout{scale_of(reader.u16(), options), scale_of(reader.u16(), options),
                            ansi ? kAnsiAngleStep : kIsoAngleStep, 6};
  const int views = reader.u8();
  reader.skip(1);

  std::vector<StoredTemplate> fingers;
  while (std::ssize(fingers) < views) {
    const int position = reader.u8();
    reader.skip(2);  // The view, the impression and the quality.
    fingers.push_back(read_minutiae(reader, position, layout));
    skip_extensions(reader, is_whole && std::ssize(fingers) == views);
  }
  return fingers;
}

std::vector<StoredTemplate> read_iso_2011(ByteReader& reader, const Options& options) {
  reader.skip(4);
  const int views = reader.u16();
  const int certified = reader.u8();
  require(certified <= 1, "the certification flag");
  std::vector<StoredTemplate> fingers;
  while (std::ssize(fingers) < views) {
    ByteReader view = reader.block();
    view.skip(14);                          // The time and the device.
    view.skip(std::size_t{5} * view.u8());  // Qualities.
    if (certified == 1) view.skip(std::size_t{3} * view.u8());
    const int position = view.u8();
    view.skip(1);
    RecordLayout layout{scale_of(view.u16(), options), scale_of(view.u16(), options), kIsoAngleStep, 0};
    view.skip(5);  // The impression, and the image's size.
    layout.bytes = view.u8() >> 4;
    require(layout.bytes == 5 || layout.bytes == 6, "a minutia has neither five bytes nor six");
    fingers.push_back(read_minutiae(view, position, layout));
  }
  return fingers;
}

/// The device takes three bytes, or two in the drafts of 2007 that NIST's software follows.
template <int kDeviceBytes>
std::vector<StoredTemplate> read_ansi_2009(ByteReader& reader, const Options& options) {
  const bool is_whole = take_length(reader, 4);
  reader.skip(4 + kDeviceBytes);  // The product, too.
  const int views = reader.u8();
  require(reader.u8() == 0, "a reserved byte");
  std::vector<StoredTemplate> fingers;
  while (std::ssize(fingers) < views) {
    const int position = reader.u8();
    reader.skip(11);  // The view, the impression, the quality with its algorithm, and the image's size.
    const RecordLayout layout{scale_of(reader.u16(), options), scale_of(reader.u16(), options), kAnsiAngleStep, 6};
    fingers.push_back(read_minutiae(reader, position, layout));
    skip_extensions(reader, is_whole && std::ssize(fingers) == views);
  }
  return fingers;
}

/// Three layouts share one version number. The right one has fingers, and leaves the fewest bytes over.
std::vector<StoredTemplate> read_second_edition(const ByteReader& start, const Options& options) {
  std::vector<StoredTemplate> best;
  std::size_t least_left = SIZE_MAX;
  std::exception_ptr failure;
  for (const auto read : {read_iso_2011, read_ansi_2009<3>, read_ansi_2009<2>}) {
    try {
      ByteReader reader = start;
      std::vector<StoredTemplate> fingers = read(reader, options);
      if (fingers.empty() || reader.rest().size() >= least_left) continue;
      least_left = reader.rest().size();
      best = std::move(fingers);
    } catch (const std::runtime_error&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (best.empty() && failure) std::rethrow_exception(failure);
  return best;
}

}  // namespace

double scale_of(double pixels_a_centimetre, const Options& options) {
  if (options.ppi) return kPpi / *options.ppi;
  const double ppi = 2.54 * pixels_a_centimetre;
  // Whole pixels a centimetre cannot say 500 ppi. Some writers put 0, or 500 itself, into the field.
  if (std::abs(ppi - kPpi) < 2.54 || pixels_a_centimetre == 0 || pixels_a_centimetre == kPpi) return 1;
  if (ppi < kLeastPpi || ppi > kMostPpi) throw Error("the record's resolution cannot be right; give the true one");
  return kPpi / ppi;
}

std::vector<StoredTemplate> read_minutiae_record(Bytes record, const Options& options) {
  ByteReader reader(record);
  reader.skip(4);
  const std::string_view version = codecs::as_text(reader.take(4)).substr(1);  // The first digit is 0 or a space.
  if (version == "20\0"sv) return read_first_edition(reader, options);
  if (version == "30\0"sv) return read_second_edition(reader, options);
  if (version == "35\0"sv) return read_ansi_2009<3>(reader, options);  // Its first amendment.
  throw Error("the record's version is not known; export it as ISO/IEC 19794-2 of 2005 or 2011");
}

}  // namespace ridgeq::templates
