#pragma once

#include <vector>

#include "core/image/geometry.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::locate {

/// A finger from its end to its first joint, in the upright photo's pixels.
struct Fingertip {
  Vector tip;                   ///< Where the finger's axis leaves its end; beyond the frame if that is cut off.
  Vector direction;             ///< The axis as a unit vector, from the joint towards the tip.
  float length = 0;             ///< From the tip to the first joint, or to the frame if that comes first.
  float width = 0;              ///< Across the pad.
  std::vector<Vector> outline;  ///< A closed polygon, cut straight across at the joint and at the frame.
  float nail_odds = 0;          ///< The log-odds that it is seen from the nail's side.
};

/// The fingertips of a photo in order across the hand: from left to right when the fingers point up.
std::vector<Fingertip> find_fingertips(const ImageView& photo);

}  // namespace ridgeq::locate
