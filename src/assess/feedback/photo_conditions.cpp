#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "assess/feedback/photo_feedback.hpp"
#include "image/sampling.hpp"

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
void measure_light(const ImageView& photo, const FingertipPrint& prepared, PhotoConditions& conditions) {
  constexpr int kShrink = 12;
  const cv::Matx33d to_crop(kShrink, 0, kShrink / 2.0, 0, kShrink, kShrink / 2.0, 0, 0, 1);
  const cv::Mat3b colours =
      sample_rgb(photo, prepared.crop_to_photo * to_crop, prepared.crop.size() / kShrink + cv::Size(1, 1));
  std::vector<float> greys;
  float clear = 0;
  float washed_out = 0;
  for (int y = 0; y < prepared.pad.rows; y += 2) {
    for (int x = 0; x < prepared.pad.cols; x += 2) {
      if (prepared.pad(y, x) == 0) continue;
      cv::Point in_crop = prepared.unrolling.to_crop(cv::Point2f(x, y) * kFlowCell);
      in_crop.y = std::clamp(in_crop.y, 0, prepared.crop.rows - 1);
      greys.push_back(prepared.crop(in_crop));
      clear += prepared.clarity(y, x);
      if (std::ranges::max(colours(in_crop.y / kShrink, in_crop.x / kShrink).val) >= kNearlyClipped)
        washed_out += 1 - prepared.clarity(y, x);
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
std::optional<float> edge_spread_at(const ImageView& photo, cv::Point2f point, cv::Point2f outwards, float width) {
  const cv::Size strip(41, 7);
  const cv::Point2f across = outwards * (width / kCropFingerWidth);
  const cv::Point2f along(-across.y, across.x);
  const cv::Point2f corner = point - across * (strip.width / 2) - along * (strip.height / 2);
  cv::Mat1f profile;
  cv::reduce(sample_grey(photo, cv::Matx23d(across.x, along.x, corner.x, across.y, along.y, corner.y), strip), profile,
             0, cv::REDUCE_AVG, CV_32F);
  const auto [darkest, lightest] = std::minmax_element(profile[0], profile[0] + profile.cols);
  if (*lightest - *darkest < kLeastEdgeStep) return std::nullopt;
  float steepest = 0;
  for (int x = 2; x < profile.cols; ++x) steepest = std::max(steepest, std::abs(profile(x) - profile(x - 2)) / 2);
  return (*lightest - *darkest) / steepest / kCropFingerWidth;
}

float distance_to_frame(const ImageView& photo, cv::Point2f point) {
  return std::min({point.x, point.y, photo.upright_width() - 1 - point.x, photo.upright_height() - 1 - point.y});
}

// Walks the outline in even steps, down to one finger width from the tip.
void measure_outline(const ImageView& photo, const locate::Fingertip& fingertip, PhotoConditions& conditions) {
  constexpr float kStep = 0.1F;
  const cv::Point2f dome_centre = fingertip.tip - fingertip.direction * (fingertip.width / 2);
  std::vector<float> spreads;
  float walked = 0;
  for (std::size_t i = 0; i < fingertip.outline.size(); ++i) {
    const cv::Point2f from = fingertip.outline[i];
    const cv::Point2f side = fingertip.outline[(i + 1) % fingertip.outline.size()] - from;
    const float length = std::hypot(side.x, side.y);
    for (; walked < length; walked += kStep * fingertip.width) {
      const cv::Point2f point = from + side * (walked / length);
      const float depth = (fingertip.tip - point).dot(fingertip.direction);
      if (depth > std::min(fingertip.width, 0.9F * fingertip.length)) continue;
      if (distance_to_frame(photo, point) < 0.01F * fingertip.width) {
        conditions.frame_contact += kStep;
        continue;
      }
      const cv::Point2f outwards =
          point - dome_centre + fingertip.direction * std::max(0.0F, depth - fingertip.width / 2);
      if (const auto spread = edge_spread_at(photo, point, outwards / cv::norm(outwards), fingertip.width)) {
        spreads.push_back(*spread);
      }
    }
    walked -= length;
  }
  conditions.edge_spread = value_at_rank(std::move(spreads), 0.6F, 1);
}

float missing_share(const ImageView& photo, const locate::Fingertip& fingertip) {
  constexpr int kGrid = 16;
  const cv::Point2f half_length = fingertip.direction * (kWholePadLength * fingertip.width / 2);
  const cv::Point2f half_width = cv::Point2f(fingertip.direction.y, -fingertip.direction.x) * (fingertip.width / 2);
  float inside = 0;
  float missing = 0;
  for (int i = 0; i < kGrid * kGrid; ++i) {
    const int row = i / kGrid;
    const cv::Point2f place((2 * (i % kGrid) + 1.0F) / kGrid - 1, (2 * row + 1.0F) / kGrid - 1);
    if (place.dot(place) > 1) continue;
    ++inside;
    if (distance_to_frame(photo, fingertip.tip + half_length * (place.y - 1) + half_width * place.x) < 0) ++missing;
  }
  return missing / inside;
}

// Above the core, ridges rise on the left and fall on the right whatever the pattern, so the running sum of their
// slope turns at the middle of the pad.
float arch_offset(const FingertipPrint& prepared) {
  const auto crop_point = [&](int x, int y) { return prepared.unrolling.to_crop(cv::Point2f(x, y) * kFlowCell); };
  std::vector<float> slopes(prepared.pad.cols);
  for (int y = 0; y < prepared.pad.rows; ++y) {
    const float depth = crop_point(0, y).y / kCropFingerWidth;
    if (depth < 0.2F || depth > 0.65F) continue;
    for (int x = 0; x < prepared.pad.cols; ++x) {
      slopes[x] += prepared.clarity(y, x) * prepared.flow.sine(y, x) / (prepared.flow.energy(y, x) + 1e-6F);
    }
  }
  std::partial_sum(slopes.begin(), slopes.end(), slopes.begin());
  const auto top = std::ranges::max_element(slopes);
  return std::abs(crop_point(static_cast<int>(top - slopes.begin()) + 1, 0).x - prepared.crop.cols / 2.0F) /
         kCropFingerWidth;
}

}  // namespace

PhotoConditions measure_photo(const ImageView& photo, const locate::Fingertip& fingertip,
                              const FingertipPrint& prepared) {
  PhotoConditions conditions;
  measure_light(photo, prepared, conditions);
  measure_outline(photo, fingertip, conditions);
  measure_ridges(prepared.waves, conditions);
  conditions.pixels_across = fingertip.width;
  conditions.missing_share = missing_share(photo, fingertip);
  conditions.arch_offset = arch_offset(prepared);
  return conditions;
}

}  // namespace ridgeq::feedback
