// Minutiae in the Type-9 records of an ANSI/NIST-ITL transaction, in any of the standard's three public field blocks.
#include <fmt/core.h>

#include <cmath>

#include "codecs/records/transaction.hpp"
#include "templates/formats.hpp"

namespace ridgeq::templates {
namespace {

using codecs::kItemEnd;
using codecs::number_in;
using codecs::TaggedRecord;
using codecs::take_number;
using codecs::take_until;

constexpr double kPixelsPerHundredthMillimetre = kPpi / 2540;

enum Field : int {
  kLegacyPosition = 6,
  kLegacyMinutiae = 12,
  kIncitsOwner = 126,
  kIncitsScaleUnit = 130,
  kIncitsScaleX,
  kIncitsScaleY,
  kIncitsPosition = 134,
  kIncitsMinutiae = 137,
  kExtendedPosition = 302,
  kExtendedMinutiae = 331
};

double within_a_turn(double degrees) { return degrees - 360 * std::floor(degrees / 360); }

/// `read` takes one subfield.
template <typename Read>
StoredTemplate template_of(std::string_view position, std::string_view list, const Read& read) {
  StoredTemplate finger{finger_position(number_in(position)), {}};
  while (!list.empty()) {
    if (finger.minutiae.size() == measures::qmf::kMostMinutiae)
      throw Error(fmt::format("a Type-9 record has more than {} minutiae; give one finger's", finger.minutiae.size()));
    MinutiaPoint& minutia = finger.minutiae.emplace_back(read(take_until(list, codecs::kSubfieldEnd)));
    minutia.degrees = within_a_turn(minutia.degrees);
  }
  return finger;
}

/// The items are a number, x and y in pixels, and the angle in steps of two degrees.
StoredTemplate read_incits(const TaggedRecord& record, const Options& options) {
  const int unit = number_in(record[kIncitsScaleUnit]);
  const auto scale = [&](Field field) {
    return scale_of(unit == 0 ? 0 : number_in(record[field]) / (unit == 1 ? 2.54 : 1), options);
  };
  const double x_scale = scale(kIncitsScaleX), y_scale = scale(kIncitsScaleY);
  return template_of(record[kIncitsPosition], record[kIncitsMinutiae], [&](std::string_view items) {
    take_number(items);
    return MinutiaPoint{take_number(items) * x_scale, take_number(items) * y_scale, take_number(items) * 2.0};
  });
}

/// The extended feature set has x and y in hundredths of a millimetre, and the angle in degrees.
StoredTemplate read_extended(const TaggedRecord& record) {
  return template_of(record[kExtendedPosition], record[kExtendedMinutiae], [](std::string_view items) {
    return MinutiaPoint{take_number(items) * kPixelsPerHundredthMillimetre,
                        take_number(items) * kPixelsPerHundredthMillimetre, 1.0 * take_number(items)};
  });
}

/// The second item is XXXXYYYYTTT, in the same units. It counts from the bottom left, and points the other way.
StoredTemplate read_legacy(const TaggedRecord& record) {
  return template_of(record[kLegacyPosition], record[kLegacyMinutiae], [](std::string_view items) {
    take_number(items);
    const std::string_view place = take_until(items, kItemEnd);
    codecs::require(place.size() == 11 || place.size() == 13, "a minutia's place");  // A palm's have five digits.
    const std::size_t digits = (place.size() - 3) / 2;
    return MinutiaPoint{number_in(place.substr(0, digits)) * kPixelsPerHundredthMillimetre,
                        -kPixelsPerHundredthMillimetre * number_in(place.substr(digits, digits)),
                        number_in(place.substr(2 * digits)) + 180.0};
  });
}

}  // namespace

std::vector<StoredTemplate> read_type_9(Bytes transaction, const Options& options) {
  std::vector<StoredTemplate> fingers;
  bool has_other_block = false;
  codecs::Transaction(transaction).for_each_record([&](int type, const TaggedRecord& record) {
    if (type != 9) return;
    if (!record[kIncitsOwner].empty() || !record[kIncitsMinutiae].empty()) {
      fingers.push_back(read_incits(record, options));
    } else if (!record[kExtendedMinutiae].empty()) {
      fingers.push_back(read_extended(record));
    } else if (!record[kLegacyMinutiae].empty()) {
      fingers.push_back(read_legacy(record));
    } else {
      has_other_block = true;
    }
  });
  if (fingers.empty() && has_other_block)
    throw Error(
        "the Type-9 minutiae are in a vendor's own fields; export them in those of INCITS 378 (9.126 to 9.150)");
  return fingers;
}

}  // namespace ridgeq::templates
