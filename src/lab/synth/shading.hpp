#pragma once

#include "lab/synth/camera.hpp"
#include "lab/synth/causes.hpp"
#include "lab/synth/finger_pose.hpp"
#include "lab/synth/skin.hpp"

namespace ridgeq::synth {

/// Paints the lit finger over `scene`. The pad comes out near its own reflectance.
void paint_finger(Random random, Radiance& scene, const Master& master, const FingerPose& pose, const Skin& skin,
                  Light light, const PhotoCauses& causes);

}  // namespace ridgeq::synth
