#pragma once

#include "lab/synth/camera.hpp"
#include "lab/synth/finger_pose.hpp"

namespace ridgeq::synth {

/// What lies behind a finger, out of focus: a dark room, a sheet, wood, cloth or clutter, with the finger's shadow.
Radiance make_backdrop(Random random, cv::Size size, const FingerPose& pose, Light light);

/// From 0 to 1: specks, fibres and smudges, more of them as `dirt` goes from 0 to 1.
cv::Mat1f make_dirt(Random random, cv::Size size, float dirt);

}  // namespace ridgeq::synth
