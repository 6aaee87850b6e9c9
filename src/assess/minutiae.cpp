#include "assess/minutiae.hpp"

#include "assess/pipeline.hpp"
#include "core/ridge/ridge_map.hpp"
#include "nfiq2/measures/crop.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq {
namespace {

constexpr float kRadiansPerStep = kPi / 128;

FoundMinutia as_found(const minutiae::Minutia& minutia) {
  return {minutia.x, minutia.y, minutia.angle, minutia.quality, static_cast<int>(minutia.type), 1, {}};
}

FoundMinutia in_input(const RidgeMinutia& minutia, const pipeline::FoundFinger& finger) {
  const Vector place{minutia.x, minutia.y};
  const Vector moved = finger.to_input(place);
  const Vector turned = finger.to_input(place + 4 * unit_at(-minutia.angle)) - moved;
  const int angle = rounded(static_cast<float>(portable::atan2(-turned.y, turned.x)) / kRadiansPerStep) & 255;
  return {rounded(moved.x), rounded(moved.y), angle, rounded(100 * minutia.confidence), minutia.type, 1, {}};
}

/// Every ridge ends at the foreground's edge, and most minutiae of little confidence are false.
std::vector<RidgeMinutia> sure_minutiae(const RidgeMap& map) {
  constexpr float kSureConfidence = 0.5F;
  const Affine to_cells = map.to_print().inverse();
  std::vector<RidgeMinutia> minutiae = minutiae_of(map);
  std::erase_if(minutiae, [&](const RidgeMinutia& minutia) {
    const Vector cell = to_cells({minutia.x, minutia.y});
    bool is_inside = true;
    for_each_pixel([&](segment::Region region) { is_inside &= region == segment::Region::foreground; },
                   map.regions.view().crop({rounded(cell.x) - 1, rounded(cell.y) - 1, 3, 3}));
    return !is_inside || minutia.confidence < kSureConfidence;
  });
  return minutiae;
}

std::vector<FoundMinutia> minutiae_of(const pipeline::FoundFinger& finger, const MinutiaeOptions& options) {
  std::vector<FoundMinutia> found;
  if (options.cropped) {
    const measures::iso::Crop crop{measures::Sample(finger.print())};
    for (const minutiae::Minutia& minutia : crop.minutiae(minutiae::Detail::full)) found.push_back(as_found(minutia));
  } else if (options.segment) {
    for (const RidgeMinutia& minutia : sure_minutiae(ridge::analyse(finger.print(), {.method = options.method})))
      found.push_back(in_input(minutia, finger));
  } else {
    for (const auto& [x, y, angle, quality, type] : minutiae::extract_whole(finger.print())) {
      const Vector at = position(x, y);
      found.push_back(
          in_input({at.x, at.y, angle * kRadiansPerStep, quality / 100.0F, static_cast<int>(type)}, finger));
    }
  }
  return found;
}

std::vector<FoundMinutia> minutiae_of(const pipeline::Source& source, const AssessOptions& input,
                                      const MinutiaeOptions& options) {
  std::vector<FoundMinutia> found;
  add_minutiae(source, input, options, found);
  return found;
}

}  // namespace

int pipeline::add_minutiae(const Source& source, const AssessOptions& input, const MinutiaeOptions& options,
                           std::vector<FoundMinutia>& found) {
  if (options.cropped && options.segment) throw Error("NFIQ 2's own list is never segmented; ask for one or the other");
  const FoundFingers capture = find_fingers(source, input);
  if (!capture.too_large.empty()) throw TooLarge(capture.too_large);
  int fingers = 0;
  for (const FoundFinger& finger : capture.fingers) {
    ++fingers;
    for (FoundMinutia& minutia : minutiae_of(finger, options)) {
      minutia.finger = fingers;
      minutia.position = finger.assessment.position;
      found.push_back(minutia);
    }
  }
  return fingers;
}

std::vector<FoundMinutia> find_minutiae(const ImageView& image, const AssessOptions& input,
                                        const MinutiaeOptions& options) {
  return minutiae_of(pipeline::Source(image), input, options);
}

std::vector<FoundMinutia> find_minutiae(const Capture& capture, const AssessOptions& input,
                                        const MinutiaeOptions& options) {
  return minutiae_of(pipeline::Source(capture), input, options);
}

}  // namespace ridgeq
