#include <fmt/core.h>

#include "assess/finger.hpp"
#include "image/sampling.hpp"
#include "ridgeq/error.hpp"
#include "scan/scan.hpp"

namespace ridgeq::pipeline {

std::vector<Finger> fingers_of_print(const Source& source, const AssessOptions& options) {
  const Capture bare_pixels;
  const scan::Facts facts =
      scan::facts_of(source.capture != nullptr ? *source.capture : bare_pixels, options.ppi, options.position);
  const scan::Scan scan = scan::prints_of(upright_grey(source.image), facts);
  if (scan.fingers.empty()) {
    throw TooLarge(fmt::format("the scan has over {} megapixels at 500 ppi; crop it, or give its true resolution",
                               scan::kMaxScanPixels / 1e6));
  }
  std::vector<Finger> fingers;
  for (const scan::Finger& scanned : scan.fingers) {
    Finger& finger = fingers.emplace_back();
    finger.print = scanned.print;
    finger.to_input = [to_input = scanned.to_input](cv::Point2f point) { return transformed(to_input, point); };
    finger.assessment.position = scanned.position;
    finger.assessment.ppi = scan.resolution.ppi;
    finger.assessment.ppi_source = code(scan.resolution.source);
    for (const cv::Point2f& corner : scanned.outline()) finger.assessment.outline.push_back({corner.x, corner.y});
  }
  if (options.hand && !facts.position) name_fingers(fingers, /*mirrored=*/true, options);
  return fingers;
}

}  // namespace ridgeq::pipeline
