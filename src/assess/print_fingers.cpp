#include <fmt/core.h>

#include "assess/finger.hpp"
#include "image/opencv.hpp"
#include "image/sampling.hpp"
#include "ridgeq/error.hpp"
#include "scan/scan.hpp"
#include "segment/segment.hpp"

namespace ridgeq::pipeline {
namespace {

scan::Facts facts_of(const Source& source, const AssessOptions& options) {
  const Capture bare_pixels;
  return scan::facts_of(source.capture != nullptr ? *source.capture : bare_pixels, options.ppi, options.position);
}

std::vector<Finger> fingers_of(const Source& source, const scan::Facts& facts) {
  const scan::Scan scan = scan::prints_of(upright_grey(source.image), facts);
  if (scan.fingers.empty()) {
    throw TooLarge(fmt::format("the scan has over {} megapixels at 500 ppi; crop it, or give its true resolution",
                               scan::kMaxScanPixels / 1e6));
  }
  std::vector<Finger> fingers;
  for (const scan::Finger& scanned : scan.fingers) {
    Finger& finger = fingers.emplace_back();
    finger.print = scanned.print;
    finger.is_whole_scan = scanned.is_whole;
    finger.to_input = [to_input = scanned.to_input](cv::Point2f point) { return transformed(to_input, point); };
    finger.assessment.position = scanned.position;
    finger.assessment.ppi = scan.resolution.ppi;
    finger.assessment.ppi_source = code(scan.resolution.source);
    for (const cv::Point2f& corner : scanned.outline()) finger.assessment.outline.push_back({corner.x, corner.y});
  }
  return fingers;
}

/// Whether a wide scan shows about as much residue as finger, which is all that would pass for a second finger.
bool is_half_residue(const Finger& whole) {
  const segment::Segmentation blocks = segment::segment_print(grey_view(whole.print));
  if (blocks.finger.empty()) return false;
  const cv::Mat1b finger = blocks.finger > 0;
  return cv::countNonZero((blocks.residue > 0) > finger) > 0.3 * cv::countNonZero(finger);
}

}  // namespace

Finger whole_scan(const Source& source, const AssessOptions& options) {
  scan::Facts facts = facts_of(source, options);
  facts.keep_whole = true;
  return std::move(fingers_of(source, facts).front());
}

std::vector<Finger> fingers_of_print(const Source& source, const AssessOptions& options) {
  const scan::Facts facts = facts_of(source, options);
  std::vector<Finger> fingers = fingers_of(source, facts);
  if (fingers.size() == 2 && facts.position.value_or(0) == 0) {
    if (Finger whole = whole_scan(source, options); is_half_residue(whole)) fingers = {std::move(whole)};
  }
  if (options.hand && !facts.position) name_fingers(fingers, /*mirrored=*/true, options);
  return fingers;
}

}  // namespace ridgeq::pipeline
