#include "lab/match/plain/plain.hpp"
#include "minutiae/extract.hpp"
#include "ridges/spirals.hpp"

namespace ridgeq::match::plain {

std::vector<Point> standard_minutiae(GreyView print) {
  std::vector<Point> points;
  for (const minutiae::Minutia& minutia : minutiae::extract_whole(print)) {
    const float angle = static_cast<float>(minutia.angle) * ridges::kPi / 128;
    points.push_back(
        {{static_cast<float>(minutia.x), static_cast<float>(minutia.y)}, {std::cos(angle), -std::sin(angle)}});
  }
  return points;
}

std::vector<Point> clear_spirals(GreyView print) {
  constexpr float kClear = 0.5F;
  std::vector<Point> points;
  for (const ridges::Minutia& minutia : spirals(ridges::ridge_field(print, {}))) {
    if (minutia.trust > kClear) points.push_back({ridges::in_pixels(minutia.at), minutia.direction});
  }
  return points;
}

}  // namespace ridgeq::match::plain
