#include "core/quality/feedback/cause.hpp"

#include "core/quality/core_point.hpp"

namespace ridgeq::feedback {
namespace {

// Of good captures.
constexpr float kUsualArea = 200;  // In square millimetres.
constexpr float kUsualClearShare = 0.85F;
constexpr float kUsualDensity = 0.15F;  // Minutiae a square millimetre, each by its squared confidence.
constexpr float kUsualCover = 0.6F;     // Of the core's surroundings.

constexpr float kCellArea = ridge::kCellSide * ridge::kCellSide * (25.4F / kPrintPpi) * (25.4F / kPrintPpi);

enum Factor : std::uint8_t { kArea, kClarity, kDensity, kCore };

Factor weakest_factor(const RidgeMap& map, float area, float clear_share) {
  if (map.features.area < 1) return kClarity;
  float minutiae = 0;
  for (const ridge::PhaseSingularity& minutia : map.minutiae) minutiae += minutia.confidence * minutia.confidence;
  // An unclear part loses its minutiae and brings false ones, so clarity counts twice.
  const float clarity = clear_share / kUsualClearShare;
  const std::array factors{area / kUsualArea, clarity * clarity,
                           minutiae / (kCellArea * map.features.area) / kUsualDensity / clarity,
                           quality::core_point_of(map).cover / kUsualCover / clarity};
  return static_cast<Factor>(std::ranges::min_element(factors) - factors.begin());
}

}  // namespace

Feedback cause_of_low_score(const RidgeMap& map, const PrintConditions& print) {
  switch (
      weakest_factor(map, print.area, std::min(kCellArea * map.features.area / print.area, print.clarity / 0.85F))) {
    case kArea:
      return Feedback::small_area;
    case kCore:
      return Feedback::off_centre;
    case kDensity:
      return Feedback::few_minutiae;
    default:
      if (print.amplitude < 40) return Feedback::low_contrast;
      if (std::max(print.dryness, print.wetness) < 0.2F) return Feedback::worn_ridges;
      return print.dryness > print.wetness ? Feedback::too_dry : Feedback::too_wet;
  }
}

Feedback cause_of_low_score(const RidgeMap& map, const PhotoConditions& photo) {
  switch (weakest_factor(map, kUsualArea * (1 - photo.missing_share), photo.clear_share)) {
    case kArea:
      return Feedback::cut_off;
    case kCore:
      return Feedback::rolled;
    case kDensity:
      return Feedback::few_minutiae;
    default:
      return photo.pixels_across < 240   ? Feedback::too_far
             : photo.edge_spread > 0.02F ? Feedback::blurred
                                         : Feedback::low_contrast;
  }
}

}  // namespace ridgeq::feedback
