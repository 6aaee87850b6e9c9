#pragma once

#include <array>
#include <vector>

#include "lab/synth/scene/anatomy.hpp"

namespace ridgeq::scene {

struct Pose {
  enum class Thumb { out, tucked, hidden };

  std::array<bool, 4> straight{true, true, true, true};  ///< From the index to the little finger.
  Thumb thumb = Thumb::out;
  float spread = 0;  ///< The usual angle between neighbours; at 0 they touch.
  bool from_behind = false;
};

/// A hand with its fingers up, its thumb on the left, and the origin at the root of the middle finger.
struct DrawnHand {
  std::vector<Limb> limbs;  ///< From back to front.
  std::vector<int> digits;  ///< The straight ones among them, from left to right.
};

DrawnHand make_hand(Random& random, const Person& person, const Pose& pose);

}  // namespace ridgeq::scene
