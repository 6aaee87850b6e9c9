#include "core/ridge/ridge_map.hpp"
#include "lab/matching/plain/plain.hpp"
#include "nfiq2/minutiae/extract.hpp"

namespace ridgeq::match::plain {

std::vector<PlainMinutia> standard_minutiae(GreyView print) {
  std::vector<PlainMinutia> points;
  for (const minutiae::Minutia& minutia : minutiae::extract_whole(print)) {
    const float angle = static_cast<float>(minutia.angle) * kPi / 128;
    points.push_back(
        {{static_cast<float>(minutia.x), static_cast<float>(minutia.y)}, {std::cos(angle), -std::sin(angle)}});
  }
  return points;
}

std::vector<PlainMinutia> confident_minutiae(const RidgeMap& map) {
  constexpr float kClear = 0.5F;
  std::vector<PlainMinutia> points;
  for (const ridge::PhaseSingularity& minutia : map.minutiae) {
    if (minutia.confidence > kClear) points.push_back({map.to_print()(minutia.at), minutia.direction});
  }
  return points;
}

}  // namespace ridgeq::match::plain
