#include "lab/synth/scene/pad.hpp"

namespace ridgeq::scene {

using synth::Master;

void wrap_skin(Limb& finger, const Master& master) {
  const Limb before = finger;
  finger.master = std::make_shared<const Master>(master);
  finger.skin_scale = master.width / (finger.width() / finger.narrowing);
  finger.joint = std::min(master.length / finger.skin_scale, finger.length - 0.01F);
  const auto moved = [](float along, const Limb& from, const Limb& to) {
    if (along < from.joint) return along * to.joint / from.joint;
    return mix(to.joint, to.length, (along - from.joint) / (from.length - from.joint));
  };
  finger.carve([&](float along) { return before.section(moved(along, finger, before)); });
  for (Crease& crease : finger.creases) crease.along = moved(crease.along, before, finger);
}

cv::Point2f on_master(const Limb& finger, const Limb::Place& place) {
  const float rim = std::min(place.rim * place.rim, 1.F);
  const float end = std::min(place.outward.x, 0.F);
  // This is near asin(r) / r, for the arc that lies behind the distance r from the axis.
  const float unrolled = 1.45F / (1 + 0.45F * std::sqrt(1.0001F - rim * (0.45F + 0.55F * rim)));
  const float rolled = finger.roll * place.section.radius * std::sqrt(std::max(1 - 0.9F * end * end, 0.F));
  const float above_joint = finger.joint - place.along;
  const float pitched = finger.pitch * place.section.radius * std::sqrt(1 - rim) * saturate(above_joint / finger.joint);
  // A photo is the print's mirror image.
  return {Master::kAxis + finger.skin_scale * (place.across * unrolled + rolled),
          Master::kJoint - finger.skin_scale * (above_joint - end * finger.cap * (unrolled - 1) + pitched)};
}

}  // namespace ridgeq::scene
