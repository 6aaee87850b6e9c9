#include "core/contact/scan.hpp"

#include <array>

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
  Scan scan{facts.resolution ? *facts.resolution : infer_resolution(grey), {}};
  const double width = standard_length(grey.width, scan.resolution.ppi);
  const double height = standard_length(grey.height, scan.resolution.ppi * scan.resolution.aspect);
  if (!(width * height <= kMaxScanPixels)) return scan;

  GreyPlane standard = resized(grey, {static_cast<int>(width), static_cast<int>(height)});
  const Affine to_input = Affine::between(standard.size(), grey.size());
  if (!facts.keep_whole) scan.fingers = split_slap(standard, facts, to_input.inverse());
  if (scan.fingers.empty()) scan.fingers.push_back({std::move(standard), {}, facts.position, true});
  for (ScannedFinger& finger : scan.fingers) finger.to_input = to_input * finger.to_input;
  return scan;
}

}  // namespace ridgeq::contact
