#pragma once

#include <vector>

#include "lab/synth/scene/scene.hpp"

namespace ridgeq::scene {

/// A finger from its end to its first joint, in the pixels of the scene's frame.
struct TrueFingertip {
  int limb = 0;
  cv::Point2f tip;
  cv::Point2f direction;  ///< From the joint towards the tip.
  float length = 0;       ///< To the joint, even where that is outside the frame.
  float width = 0;
  float shown = 0;  ///< The share of it that is inside the frame and not covered.
  bool nail_side = false;

  /// The share that must show for it to count. A neighbour's sliver does not, but the photo's subject does even when it
  /// is badly cut off, so that the user can be told.
  float needed = 0.55F;

  [[nodiscard]] bool counts() const { return shown >= needed; }
  /// Too near the limit for either answer to be wrong.
  [[nodiscard]] bool doubtful() const { return std::abs(shown / needed - 1) < 0.23F; }
};

/// Of any limb, as if it were a finger.
TrueFingertip measure_limb(const Scene& scene, int limb);

/// Every fingertip of which anything shows, from the thumb on.
std::vector<TrueFingertip> true_fingertips(const Scene& scene);

/// What a locator should answer: those that count, from left to right when they point up.
std::vector<TrueFingertip> counted_fingertips(const Scene& scene);

/// How much of each pixel the limb covers, less what other limbs hide; with `tip_only`, as far as its first joint.
cv::Mat1f true_mask(const Scene& scene, int limb, const Window& window, bool tip_only);

}  // namespace ridgeq::scene
