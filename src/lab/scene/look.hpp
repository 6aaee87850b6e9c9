#pragma once

#include <cstdint>

#include "lab/scene/texture.hpp"
#include "lab/scene/window.hpp"

namespace ridgeq::scene {

/// What some camera and its processing make of a scene. Unlike synth::Camera, whose faults set a sample's quality, it
/// only varies the pictures. Lengths are the scene's, so that a closer window shows the same faults enlarged.
struct Look {
  float backdrop_blur = 0;
  float blur = 0;
  cv::Point2f shake;
  Colour gain;           ///< Exposure and white balance.
  cv::Point2f gradient;  ///< Of the light's logarithm.
  float patchiness = 0;  ///< Pools of light and shade.
  float patch_size = 1;
  float haze = 0;
  float saturation = 1;
  float gamma = 1;
  float shoulder = 0;  ///< 0 clips highlights, 1 rolls them off.
  float sharpening = 0;
  float noise = 0;  ///< In grey levels.
  std::uint64_t noise_seed = 0;
};

/// Exposed for `skin`, well or badly. A `careful` one is in focus and well exposed.
Look make_look(Random& random, const Window& frame, const Colour& skin, bool careful);

/// By a Gaussian, or nearly so, of `sigma` pixels.
void defocus(cv::Mat3f& light, float sigma);

/// The 8-bit RGB picture of `light`, which fills `window` of a photo centred on `centre`.
cv::Mat3b develop(const Look& look, const Window& window, cv::Point2f centre, cv::Mat3f light);

}  // namespace ridgeq::scene
