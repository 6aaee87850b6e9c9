// Finger minutiae records: ISO/IEC 19794-2 of 2005 and 2011, and ANSI INCITS 378-2004, which has the same signature.

#include <cmath>

#include "codecs/bytes.hpp"
#include "templates/formats.hpp"

namespace ridgeq::templates {
namespace {

using codecs::ByteReader;
using codecs::require;
using namespace std::string_view_literals;

constexpr double kIsoAngleStep = 360.0 / 256;
constexpr double kAnsiAngleStep = 2;
constexpr int kLastFingerPosition = 10;
constexpr unsigned kShortestAnsiRecord = 26;

/// From a record's pixels to those at 500 ppi.
double scale_of(int pixels_a_centimetre, const Options& options) {
  if (options.ppi) return kPpi / *options.ppi;
  const double ppi = 2.54 * pixels_a_centimetre;
  // Whole pixels a centimetre cannot say 500 ppi. Some writers put 0, or 500 itself, into the field.
  if (std::abs(ppi - kPpi) < 2.54 || pixels_a_centimetre == 0 || pixels_a_centimetre == kPpi) return 1;
  if (ppi < kLeastPpi || ppi > kMostPpi) throw Error("the record's resolution cannot be right; give the true one");
  return kPpi / ppi;
}

struct Layout {
  double x_scale;
  double y_scale;
  double angle_step;
  int bytes;  ///< Of a minutia: the sixth is its quality.
};

Template read_minutiae(ByteReader& reader, int position, const Layout& layout) {
  constexpr int kCoordinate = 0x3FFF;  // The two bits above hold the type.
  Template finger;
  if (position >= 1 && position <= kLastFingerPosition) finger.position = position;
  for (int count = reader.u8(); count > 0; --count) {
    ByteReader minutia(reader.take(layout.bytes));
    finger.minutiae.push_back({(minutia.u16() & kCoordinate) * layout.x_scale,
                               (minutia.u16() & kCoordinate) * layout.y_scale,
                               std::fmod(minutia.u8() * layout.angle_step, 360)});
  }
  return finger;
}

std::vector<Template> read_first_edition(ByteReader reader, const Options& options) {
  // ISO gives the length in four bytes. ANSI gives it in two, or as 0 and then in four.
  const unsigned first = reader.u16();
  const bool long_ansi = first == 0 && ByteReader(reader).u16() < kShortestAnsiRecord - 2;
  const bool ansi = long_ansi || first >= kShortestAnsiRecord;
  reader.skip(long_ansi ? 8 : ansi ? 4 : 2);  // The rest of the length, and ANSI's product.
  reader.skip(6);                             // The device, and the image's size.
  const Layout layout{scale_of(reader.u16(), options), scale_of(reader.u16(), options),
                      ansi ? kAnsiAngleStep : kIsoAngleStep, 6};
  const int views = reader.u8();
  reader.skip(1);

  std::vector<Template> fingers;
  while (std::ssize(fingers) < views) {
    const int position = reader.u8();
    reader.skip(2);  // The view, the impression and the quality.
    fingers.push_back(read_minutiae(reader, position, layout));
    reader.skip(reader.u16());  // Ridge counts, cores and the like.
  }
  return fingers;
}

/// ANSI's edition of 2009 has the same version, and another layout.
std::vector<Template> read_second_edition(ByteReader reader, const Options& options) {
  reader.skip(4);
  const int views = reader.u16();
  const int certified = reader.u8();

  std::vector<Template> fingers;
  while (std::ssize(fingers) < views) {
    if (certified > 1 || ByteReader(reader).u32() > reader.rest().size()) {
      throw Error("the record is cut off, or is of ANSI INCITS 378-2009; export it again, as ISO/IEC 19794-2");
    }
    ByteReader view = reader.block();
    view.skip(14);                          // The time and the device.
    view.skip(std::size_t{5} * view.u8());  // Qualities.
    if (certified == 1) view.skip(std::size_t{3} * view.u8());
    const int position = view.u8();
    view.skip(1);
    Layout layout{scale_of(view.u16(), options), scale_of(view.u16(), options), kIsoAngleStep, 0};
    view.skip(5);  // The impression, and the image's size.
    layout.bytes = view.u8() >> 4;
    require(layout.bytes == 5 || layout.bytes == 6, "a minutia has neither five bytes nor six");
    fingers.push_back(read_minutiae(view, position, layout));
  }
  return fingers;
}

}  // namespace

std::vector<Template> read_record(Bytes record, const Options& options) try {
  ByteReader reader(record);
  if (codecs::as_text(reader.take(4)) != kRecordSignature)
    throw Error("this is no finger minutiae record; give one of ISO/IEC 19794-2 or INCITS 378, or an .xyt file");
  const std::string_view version = codecs::as_text(reader.take(4)).substr(1);  // The first digit is 0 or a space.
  if (version != "20\0"sv && version != "30\0"sv) {
    throw Error("the record's version is not known; export it as ISO/IEC 19794-2 of 2005 or 2011");
  }
  std::vector<Template> fingers =
      version[0] == '2' ? read_first_edition(reader, options) : read_second_edition(reader, options);
  if (fingers.empty()) throw Error("the record holds no finger; export it again");
  return fingers;
} catch (const codecs::Failure& failure) {
  throw Error(failure.what());
}

}  // namespace ridgeq::templates
