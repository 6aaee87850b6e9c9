// From a photo or a scan to its fingers.

#include "assess/finger.hpp"
#include "core/base/text.hpp"
#include "core/image/sampling.hpp"
#include "core/segment/segment.hpp"

namespace ridgeq::pipeline {
namespace {

/// Whether a wide scan shows about as much residue as finger, which is all that would pass for a second finger.
bool is_half_residue(GreyView whole) {
  const segment::Segmentation blocks = segment::segment_print(whole);
  double surplus = 0;
  for_each_pixel([&](float finger, float residue) { surplus += finger > 0    ? -0.3
                                                               : residue > 0 ? 1
                                                                             : 0; },
                 blocks.finger, blocks.residue);
  return surplus > 0;
}

void place(FoundFinger& finger, Input input, const std::vector<Vector>& outline) {
  finger.assessment.input = input;
  for (const auto [x, y] : outline) finger.assessment.outline.push_back({x, y});
}

}  // namespace

std::vector<FoundFinger> fingers_of_photo(const Source& source, const AssessOptions& options) {
  ImageView photo = source.image;
  photo.mirrored |= options.mirrored;
  std::vector<FoundFinger> fingers;
  for (const locate::Fingertip& fingertip : locate::find_fingertips(photo)) {
    FoundFinger& finger = fingers.emplace_back();
    finger.photographed = {photo, fingertip, prepare::make_print(photo, fingertip, options.preparation)};
    finger.assessment.ppi = std::round(finger.photographed->prepared.photo_ppi);
    finger.assessment.ppi_source = finger.photographed->prepared.scaled_by_ridges ? "ridge_period" : "finger_width";
    place(finger, Input::photo, fingertip.outline);
  }
  AssessOptions naming = options;
  if (!naming.position && source.capture != nullptr) naming.position = source.capture->position;
  name_fingers(fingers, photo.mirrored, naming);
  check_fingers(fingers, photo.mirrored, options);
  return fingers;
}

std::vector<FoundFinger> fingers_of_print(const Source& source, const AssessOptions& options, bool keep_whole) {
  const Capture bare_pixels;
  contact::Facts facts =
      contact::facts_of(source.capture != nullptr ? *source.capture : bare_pixels, options.ppi, options.position);
  facts.keep_whole = keep_whole;
  GreyPlane storage;
  const GreyView grey = upright_grey(source.image, storage);
  contact::Scan scan = contact::prints_of(grey, facts);
  if (scan.fingers.size() == 2 && facts.position.value_or(0) == 0) {
    facts.keep_whole = true;
    contact::Scan whole = contact::prints_of(grey, facts);
    if (is_half_residue(whole.fingers.front().print)) scan = std::move(whole);
  }

  std::vector<FoundFinger> fingers;
  for (contact::ScannedFinger& scanned : scan.fingers) {
    FoundFinger& finger = fingers.emplace_back();
    finger.assessment.position = scanned.position;
    finger.assessment.ppi = scan.resolution.ppi;
    finger.assessment.ppi_source = code(scan.resolution.source);
    if (scan.contradicted_ppi) {
      finger.assessment.message =
          concat("the ridges contradict the stated ", std::lround(*scan.contradicted_ppi), " ppi, so that was ignored");
    }
    place(finger, Input::print, scanned.outline());
    finger.scanned = std::move(scanned);
  }
  if (options.hand && !facts.position) name_fingers(fingers, /*mirrored=*/true, options);
  return fingers;
}

}  // namespace ridgeq::pipeline
