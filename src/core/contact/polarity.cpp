#include "core/contact/polarity.hpp"

#include <vector>

#include "core/contact/appearance.hpp"

namespace ridgeq::contact {

// The ground is as light as the valleys. In a negative it is as dark as they are.
bool is_negative(GreyView scan) {
  constexpr float kLightestGround = 100;
  const std::vector<PatchSample> patches = sample_patches(image_view(scan), {0, 0, scan.width, scan.height}, 8);
  float weights = 1e-3F, level = 0, deviation = 0;
  for (const PatchSample& patch : patches) {
    const float weight = patch.directed * patch.directed;
    weights += weight;
    level += weight * patch.mean;
    deviation += weight * patch.deviation;
  }
  level /= weights;
  deviation /= weights;
  int dark = 0, light = 0;
  for (const PatchSample& patch : patches) {
    if (patch.deviation > 0.3F * deviation) continue;
    dark += patch.is_outermost && patch.mean < std::min(level - 0.5F * deviation, kLightestGround) ? 1 : 0;
    light += patch.mean > level ? 1 : 0;
  }
  return dark >= 4 && dark > 5 * light;
}

void invert(GreyPlane& scan) {
  for_each_pixel([](std::uint8_t& level) { level = 255 - level; }, scan);
}

}  // namespace ridgeq::contact
