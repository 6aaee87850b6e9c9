#include <algorithm>
#include <numeric>

#include "core/image/cells.hpp"
#include "core/image/sampling.hpp"
#include "core/quality/feedback/photo_feedback.hpp"

namespace ridgeq::feedback {
namespace {

using prepare::FingertipPrint;

constexpr int kCropFingerWidth = prepare::UprightFingertip::kFingerWidth;
constexpr int kNearlyClipped = 242;
constexpr int kLeastEdgeStep = 14;  // Grey levels.
constexpr float kWholePadLength = 1.3F;

// One of the values themselves, with `share` of the others below it.
float value_at_rank(std::vector<float> values, float share, float if_empty) {
  if (values.empty()) return if_empty;
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

// Skin clips in red long before it looks white, and loses its ridges from there on.
void measure_light(const ImageView& photo, const FingertipPrint& prepared, const RidgeMap& map,
                   PhotoConditions& conditions) {
  constexpr int kShrink = 12;
  const Size crop = prepared.crop.size();
  const RgbPlanes colours = sample_rgb(photo, prepared.crop_to_photo * Affine::rescaling(kShrink, kShrink),
                                       {crop.width / kShrink + 1, crop.height / kShrink + 1});
  const Affine to_cells = map.to_print().inverse();
  std::vector<float> greys;
  float clear = 0;
  float washed_out = 0;
  for (int row = 0; row < prepared.pad.height(); row += 2) {
    for (int column = 0; column < prepared.pad.width(); column += 2) {
      if (prepared.pad(column, row) == 0) continue;
      const Vector pixel = kCellPixels * position(column, row);
      const Vector in_crop = prepared.unrolling.to_crop(pixel);
      const int x = rounded(in_crop.x);
      const int y = std::clamp(rounded(in_crop.y), 0, crop.height - 1);
      const float confidence = ridge::cell_at(map.field, to_cells(pixel)).confidence;
      const auto level = [&](const GreyPlane& colour) { return colour(x / kShrink, y / kShrink); };
      greys.push_back(prepared.crop(x, y));
      clear += confidence;
      if (std::max({level(colours.red), level(colours.green), level(colours.blue)}) >= kNearlyClipped)
        washed_out += 1 - confidence;
    }
  }
  const float cells = std::max<float>(greys.size(), 1);
  conditions.clear_share = clear / cells;
  conditions.washed_out = washed_out / cells;
  conditions.brightness = value_at_rank(std::move(greys), 0.5F, 0);
}

void measure_ridges(const std::vector<RidgeWave>& waves, PhotoConditions& conditions) {
  std::vector<float> amplitudes;
  for (const RidgeWave& wave : waves) amplitudes.push_back(wave.amplitude);
  conditions.ridge_contrast = value_at_rank(std::move(amplitudes), 0.75F, 0);
  conditions.ridge_share = std::ranges::count_if(waves, &RidgeWave::is_clear) / std::max<float>(waves.size(), 1);
}

// The step in grey across the outline, over its steepest slope; empty where finger and background look alike.
std::optional<float> edge_spread_at(const ImageView& photo, Vector point, Vector outwards, float width) {
  constexpr Size kStrip{41, 7};
  const Vector across = width / kCropFingerWidth * outwards;
  const Affine to_photo =
      Affine{point, across, right_of(across)} * Affine{-position(kStrip.width / 2, kStrip.height / 2)};
  const GreyPlane strip = sample_grey(photo, to_photo, kStrip);
  std::array<float, kStrip.width> profile{};
  for (int y = 0; y < kStrip.height; ++y) {
    for (int x = 0; x < kStrip.width; ++x) profile[x] += static_cast<float>(strip(x, y)) / kStrip.height;
  }
  const auto [darkest, lightest] = std::ranges::minmax_element(profile);
  if (*lightest - *darkest < kLeastEdgeStep) return std::nullopt;
  // Only the step around the steepest place counts, since a finger also darkens gradually towards its outline.
  constexpr int kReach = 8;
  const auto step_at = [&](int x, int reach) {
    return std::abs(profile[std::min(x + reach, kStrip.width - 1)] - profile[std::max(x - reach, 0)]);
  };
  int edge = 1;
  for (int x = 2; x + 1 < kStrip.width; ++x) edge = step_at(x, 1) > step_at(edge, 1) ? x : edge;
  return 2 * step_at(edge, kReach) / step_at(edge, 1) / kCropFingerWidth;
}

float distance_to_frame(const ImageView& photo, Vector point) {
  return std::min({point.x, point.y, photo.upright_width() - 1 - point.x, photo.upright_height() - 1 - point.y});
}

// Walks the outline in even steps, down to one finger width from the tip.
void measure_outline(const ImageView& photo, const locate::Fingertip& fingertip, PhotoConditions& conditions) {
  constexpr float kStep = 0.1F;
  const Vector dome_centre = fingertip.tip - fingertip.width / 2 * fingertip.direction;
  std::vector<float> spreads;
  float walked = 0;
  for (std::size_t i = 0; i < fingertip.outline.size(); ++i) {
    const Vector from = fingertip.outline[i];
    const Vector side = fingertip.outline[(i + 1) % fingertip.outline.size()] - from;
    for (; walked < length(side); walked += kStep * fingertip.width) {
      const Vector point = from + walked / length(side) * side;
      const float depth = dot(fingertip.tip - point, fingertip.direction);
      if (depth > std::min(fingertip.width, 0.9F * fingertip.length)) continue;
      if (distance_to_frame(photo, point) < 0.01F * fingertip.width) {
        conditions.frame_contact += kStep;
        continue;
      }
      const Vector outwards = point - dome_centre + std::max(0.0F, depth - fingertip.width / 2) * fingertip.direction;
      if (const auto spread = edge_spread_at(photo, point, unit(outwards), fingertip.width)) {
        spreads.push_back(*spread);
      }
    }
    walked -= length(side);
  }
  conditions.edge_spread = value_at_rank(std::move(spreads), 0.6F, 1);
}

float missing_share(const ImageView& photo, const locate::Fingertip& fingertip) {
  constexpr int kGrid = 16;
  const Vector half_length = kWholePadLength * fingertip.width / 2 * fingertip.direction;
  const Vector half_width = -fingertip.width / 2 * right_of(fingertip.direction);
  float inside = 0;
  float missing = 0;
  for (int i = 0; i < kGrid * kGrid; ++i) {
    const int row = i / kGrid;
    const Vector place{(2 * (i % kGrid) + 1.0F) / kGrid - 1, (2 * row + 1.0F) / kGrid - 1};
    if (dot(place, place) > 1) continue;
    ++inside;
    if (distance_to_frame(photo, fingertip.tip + (place.y - 1) * half_length + place.x * half_width) < 0) ++missing;
  }
  return missing / inside;
}

// Above the core, ridges rise on the left and fall on the right whatever the pattern, so the running sum of their
// slope turns at the middle of the pad.
float arch_offset(const FingertipPrint& prepared, const RidgeMap& map) {
  const Plane<ridge::BlockFeatures>& cells = map.features.cells;
  if (cells.empty()) return 0;
  const auto crop_point = [&](float x, float y) { return prepared.unrolling.to_crop(map.to_print()({x, y})); };
  std::vector<float> slopes(cells.width());
  for (int y = 0; y < cells.height(); ++y) {
    const float depth = crop_point(0, y).y / kCropFingerWidth;
    if (depth < 0.2F || depth > 0.65F) continue;
    for (int x = 0; x < cells.width(); ++x) slopes[x] += cells(x, y)[ridge::kOrientationY];
  }
  std::partial_sum(slopes.begin(), slopes.end(), slopes.begin());
  const auto top = static_cast<float>(std::ranges::max_element(slopes) - slopes.begin());
  return std::abs(crop_point(top + 0.5F, 0).x - prepared.crop.width() / 2.0F) / kCropFingerWidth;
}

}  // namespace

PhotoConditions measure_photo(const ImageView& photo, const locate::Fingertip& fingertip,
                              const FingertipPrint& prepared, const RidgeMap& map) {
  PhotoConditions conditions;
  measure_light(photo, prepared, map, conditions);
  measure_outline(photo, fingertip, conditions);
  measure_ridges(prepare::waves_on_pad(prepared.crop, prepared.crop_pad), conditions);
  conditions.pixels_across = fingertip.width;
  conditions.missing_share = missing_share(photo, fingertip);
  conditions.arch_offset = arch_offset(prepared, map);
  return conditions;
}

}  // namespace ridgeq::feedback
