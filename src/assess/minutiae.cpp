#include "assess/minutiae.hpp"

#include "assess/pipeline.hpp"
#include "core/image/smooth_along.hpp"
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

/// The map's part of the print, smoothed along the map's ridges.
GreyPlane restored(GreyView print, const RidgeMap& map) {
  constexpr float kSigma = 2.5F;  // In pixels.
  const Size cells = map.box.size() / kCellPixels;
  const Box box{map.box.x, map.box.y, cells.width * kCellPixels, cells.height * kCellPixels};
  FloatPlane cosine(cells), sine(cells);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const Vector wave = ridge::cell_at(map.field, Affine::between(cells, map.field.size())(position(x, y))).wave;
      cosine(x, y) = (wave * wave).x;
      sine(x, y) = (wave * wave).y;
    }
  }
  const FloatPlane ink = map_pixels([](float level) { return 255 - level; }, print.crop(box));
  return map_pixels([](float darkness) { return static_cast<std::uint8_t>(std::clamp(255 - darkness, 0.0F, 255.0F)); },
                    smooth_along_ridges(ink, cosine, sine, kSigma));
}

RidgeMinutia in_print(const minutiae::Minutia& minutia, Vector origin = {}) {
  const Vector at = origin + position(minutia.x, minutia.y);
  return {at.x, at.y, minutia.angle * kRadiansPerStep, minutia.quality / 100.0F, static_cast<int>(minutia.type)};
}

/// Every ridge ends at the foreground's edge, and most minutiae of little confidence are false.
std::vector<RidgeMinutia> sure_minutiae(const RidgeMap& map) {
  constexpr float kSureConfidence = 0.3F;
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

/// Cells of six pixels hardly tell an ending from a bifurcation. So a minutia that the pixel-level extractor finds too
/// takes its type and direction from there.
std::vector<RidgeMinutia> foreground_minutiae(GreyView print, const RidgeMap& map) {
  constexpr float kSameMinutia = 8;  // In pixels.
  std::vector<RidgeMinutia> sure = sure_minutiae(map);
  if (sure.empty()) return sure;
  for (const minutiae::Minutia& found : minutiae::extract_whole(restored(print, map))) {
    const RidgeMinutia twin = in_print(found, position(map.box.x, map.box.y));
    const auto distance = [&](const RidgeMinutia& other) { return length({other.x - twin.x, other.y - twin.y}); };
    RidgeMinutia& nearest = *std::ranges::min_element(sure, {}, distance);
    if (distance(nearest) > kSameMinutia || dot(unit_at(twin.angle), unit_at(nearest.angle)) < 0) continue;
    nearest.angle = twin.angle;
    if (twin.type != 0) nearest.type = twin.type;
  }
  return sure;
}

std::vector<FoundMinutia> minutiae_of(const pipeline::FoundFinger& finger, const MinutiaeOptions& options) {
  std::vector<FoundMinutia> found;
  if (options.cropped) {
    const measures::iso::Crop crop{measures::Sample(finger.print())};
    for (const minutiae::Minutia& minutia : crop.minutiae(minutiae::Detail::full)) found.push_back(as_found(minutia));
  } else if (options.segment) {
    const RidgeMap map = ridge::analyse(finger.print(), {.method = options.method});
    for (const RidgeMinutia& minutia : foreground_minutiae(finger.print(), map))
      found.push_back(in_input(minutia, finger));
  } else {
    for (const minutiae::Minutia& minutia : minutiae::extract_whole(finger.print()))
      found.push_back(in_input(in_print(minutia), finger));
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
