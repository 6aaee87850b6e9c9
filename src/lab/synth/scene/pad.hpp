#pragma once

#include "lab/synth/scene/limb.hpp"

namespace ridgeq::scene {

/// Gives a finger the master's skin, and moves its first joint to where the master has it.
void wrap_skin(Limb& finger, const synth::Master& master);

/// The place on the master that shows at `place` of a finger that has one.
cv::Point2f on_master(const Limb& finger, const Limb::Place& place);

}  // namespace ridgeq::scene
