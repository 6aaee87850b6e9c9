#include "core/contactless/locate/handedness.hpp"

namespace ridgeq::locate {
namespace {

// In log-odds for each finger width, or for each unit of the logarithm of the widths' ratio.
constexpr float kReachWeight = 6;
constexpr float kWidthWeight = 6;
constexpr float kGapWeight = 4;

}  // namespace

float thumb_first_odds(std::span<const Fingertip> fingers) {
  Vector up;
  float width = 0;
  for (const Fingertip& finger : fingers) {
    up += finger.direction;
    width += finger.width / static_cast<float>(fingers.size());
  }
  const Fingertip &first = fingers.front(), &last = fingers.back();
  // The little finger is narrower than the index and the thumb.
  const float by_width = kWidthWeight * portable::log(first.width / last.width);
  // It also ends well short of the index, but nearer to its neighbour than the thumb does.
  if (fingers.size() == 4) return by_width + kReachWeight * dot(first.tip - last.tip, unit(up)) / width;
  const float gaps = length(first.tip - fingers[1].tip) - length(last.tip - fingers[3].tip);
  return by_width + kGapWeight * gaps / width;
}

}  // namespace ridgeq::locate
