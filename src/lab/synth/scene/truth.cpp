#include "lab/synth/scene/truth.hpp"

namespace ridgeq::scene {
namespace {

float cover(const Limb& limb, const Limb::Place& place, float pixel) {
  return saturate(0.5F - place.distance / pixel) * limb.opacity(place.along);
}

float share_shown(const Scene& scene, int index) {
  constexpr int kRows = 12;
  constexpr int kColumns = 8;
  const Limb& limb = scene.limbs[index];
  int inside = 0;
  int shown = 0;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const cv::Point2f point =
          limb.point((row + 0.5F) / kRows * limb.joint, ((column + 0.5F) / kColumns - 0.5F) * limb.width());
      if (limb.place(point).distance > 0) continue;
      ++inside;
      const auto hides = [&](const Limb& other) { return cover(other, other.place(point), 1e-3F) > 0.5F; };
      shown += scene.frame.contains(point) && std::none_of(scene.limbs.begin() + index + 1, scene.limbs.end(), hides);
    }
  }
  return static_cast<float>(shown) / static_cast<float>(inside);
}

}  // namespace

TrueFingertip measure_limb(const Scene& scene, int index) {
  const Limb& limb = scene.limbs[index];
  const float pixel = scene.frame.pixel();
  return {index,
          scene.frame.to_pixel(limb.tip),
          scene.frame.step_in_pixels(-limb.axis) * pixel,
          limb.joint / pixel,
          limb.width() / pixel,
          share_shown(scene, index),
          limb.role == Limb::Role::nail_side};
}

std::vector<TrueFingertip> true_fingertips(const Scene& scene) {
  std::vector<TrueFingertip> fingertips;
  for (const int index : scene.digits) {
    if (scene.limbs[index].role > Limb::Role::nail_side) continue;
    const TrueFingertip fingertip = measure_limb(scene, index);
    if (fingertip.shown > 0) fingertips.push_back(fingertip);
  }
  if (!fingertips.empty()) std::ranges::max_element(fingertips, {}, &TrueFingertip::shown)->needed = 0.26F;
  return fingertips;
}

std::vector<TrueFingertip> counted_fingertips(const Scene& scene) {
  std::vector<TrueFingertip> fingertips = true_fingertips(scene);
  std::erase_if(fingertips, [](const TrueFingertip& fingertip) { return !fingertip.counts(); });
  if (scene.frame.right.cross(scene.frame.down) < 0) std::ranges::reverse(fingertips);
  return fingertips;
}

cv::Mat1f true_mask(const Scene& scene, int index, const Window& window, bool tip_only) {
  const float pixel = window.pixel();
  cv::Mat1f mask = cv::Mat1f::zeros(window.size);
  const Limb& limb = scene.limbs[index];
  limb.scan(window, {}, pixel, [&](int x, int y, const Limb::Place& place) {
    mask(y, x) = cover(limb, place, pixel) * (tip_only ? saturate(0.5F + (limb.joint - place.along) / pixel) : 1);
  });
  for (auto other = scene.limbs.begin() + index + 1; other != scene.limbs.end(); ++other) {
    other->scan(window, {}, pixel,
                [&](int x, int y, const Limb::Place& place) { mask(y, x) *= 1 - cover(*other, place, pixel); });
  }
  return mask;
}

}  // namespace ridgeq::scene
