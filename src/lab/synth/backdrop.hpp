#pragma once

#include "lab/synth/camera.hpp"
#include "lab/synth/finger_pose.hpp"

namespace ridgeq::synth {

/// What lies behind a finger, out of focus: a dark room, a sheet, wood, cloth or clutter, with the finger's shadow.
Radiance make_backdrop(Random random, cv::Size size, const FingerPose& pose, Light light);

}  // namespace ridgeq::synth
