#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/image/plane.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::contact {

inline constexpr double kStandardPpi = 500;

// No finger is scanned outside this range, so such a tag is some program's filler.
inline constexpr double kLowestPpi = 100;
inline constexpr double kHighestPpi = 10000;

/// At 500 ppi: several sheets of A4.
inline constexpr double kMaxScanPixels = 64e6;

enum class PpiSource : std::uint8_t { given, record, file, assumed, estimated };

/// The enumerator's name.
std::string_view code(PpiSource source);

struct Resolution {
  double ppi = kStandardPpi;
  PpiSource source = PpiSource::assumed;
  double aspect = 1;  ///< The vertical resolution over the horizontal one.
};

/// What is known of a scan besides its pixels.
struct Facts {
  std::optional<Resolution> resolution;
  std::optional<int> position;
  SlapNotes slap;
  bool keep_whole = false;  ///< Even if it is a slap.
};

/// What the caller gives goes before what the capture says. For bare pixels, pass an empty Capture.
Facts facts_of(const Capture& capture, std::optional<double> given_ppi = {}, std::optional<int> given_position = {});

struct ScannedFinger {
  GreyPlane print;  ///< At 500 ppi, and upright if from a slap.
  Affine to_input;  ///< From the print's pixels to the input's.
  std::optional<int> position;
  bool is_whole = false;  ///< Not cut from a slap or a page.

  /// The print's corners in the input, clockwise from its top left.
  [[nodiscard]] std::vector<Vector> outline() const;
};

struct Scan {
  Resolution resolution;
  std::optional<double> contradicted_ppi;  ///< What the file or record states, if that is not believed.
  std::vector<ScannedFinger> fingers;      ///< In reading order. None only if the scan is past kMaxScanPixels.
};

/// A scanner's image as prints at 500 ppi with dark ridges: the whole of it, or each fingertip of a slap, a card or a
/// page.
Scan prints_of(GreyView grey, const Facts& facts = {});

}  // namespace ridgeq::contact
