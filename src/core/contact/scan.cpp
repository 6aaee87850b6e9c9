#include "core/contact/scan.hpp"

#include <array>

#include "core/contact/page.hpp"
#include "core/contact/polarity.hpp"
#include "core/contact/resolution.hpp"
#include "core/contact/slap.hpp"

#include "core/image/resize.hpp"

namespace ridgeq::contact {
namespace {

constexpr double kTolerance = 0.02;  // What ANSI/NIST-ITL allows a scanner of 500 ppi.

std::optional<Resolution> stated_resolution(const Capture& capture) {
  if (!capture.ppi || *capture.ppi < kLowestPpi || *capture.ppi > kHighestPpi) return {};
  const bool of_record = capture.origin.record_density.known_ppi().has_value();
  const Density& density = of_record ? capture.origin.record_density : capture.origin.density;
  double aspect = density.y / density.x;
  if (!(aspect >= 0.25 && aspect <= 4)) aspect = 1;
  const PpiSource source = of_record ? PpiSource::record : PpiSource::file;
  if (capture.orientation >= Orientation::transpose) return Resolution{*capture.ppi * aspect, source, 1 / aspect};
  return Resolution{*capture.ppi, source, aspect};
}

double standard_length(int pixels, double ppi) {
  return std::abs(ppi / kStandardPpi - 1) <= kTolerance ? pixels
                                                        : std::max(1.0, std::round(pixels * kStandardPpi / ppi));
}

}  // namespace

std::string_view code(PpiSource source) {
  constexpr std::array<std::string_view, 5> kCodes{"given", "record", "file", "assumed", "estimated"};
  return kCodes.at(static_cast<std::size_t>(source));
}

Facts facts_of(const Capture& capture, std::optional<double> given_ppi, std::optional<int> given_position) {
  return {given_ppi ? Resolution{*given_ppi, PpiSource::given} : stated_resolution(capture),
          given_position ? given_position : capture.position, capture.slap};
}

std::vector<Vector> ScannedFinger::outline() const {
  const float right = print.width() - 0.5F;
  const float bottom = print.height() - 0.5F;
  return {to_input({-0.5F, -0.5F}), to_input({right, -0.5F}), to_input({right, bottom}), to_input({-0.5F, bottom})};
}

Scan prints_of(GreyView grey, const Facts& facts) {
  // A record's boxes and the count of its fingers hold for the whole image.
  const bool is_known_slap = !fingers_of(facts.position.value_or(0)).empty();
  const double stated = facts.resolution ? facts.resolution->ppi : kStandardPpi;
  const bool is_page = std::max(grey.width, grey.height) * kStandardPpi / stated > kLargestPlaten;
  const Box content =
      is_page && !is_known_slap && !facts.keep_whole ? without_margins(grey) : Box{0, 0, grey.width, grey.height};
  const bool is_whole = content.size() == grey.size();
  grey = grey.crop(content);

  Scan scan;
  const bool is_believed =
      facts.resolution && (facts.resolution->source == PpiSource::given || !ridges_contradict(grey, stated));
  scan.resolution = is_believed ? *facts.resolution : infer_resolution(grey);
  if (facts.resolution && !is_believed) scan.contradicted_ppi = stated;
  const double width = standard_length(grey.width, scan.resolution.ppi);
  const double height = standard_length(grey.height, scan.resolution.ppi * scan.resolution.aspect);
  if (!(width * height <= kMaxScanPixels)) return scan;

  GreyPlane standard = resized(grey, {static_cast<int>(width), static_cast<int>(height)});
  const Affine to_input = Affine{position(content.x, content.y)} * Affine::between(standard.size(), grey.size());
  if (is_negative(standard)) invert(standard);
  if (!facts.keep_whole) {
    scan.fingers = is_known_slap ? split_slap(standard, facts, to_input.inverse())
                                 : find_prints(standard, facts.position, !is_whole);
  }
  if (scan.fingers.empty()) scan.fingers.push_back({std::move(standard), {}, facts.position, is_whole});
  for (ScannedFinger& finger : scan.fingers) finger.to_input = to_input * finger.to_input;
  return scan;
}

}  // namespace ridgeq::contact
