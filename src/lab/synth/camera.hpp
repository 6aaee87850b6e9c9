#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "lab/synth/random.hpp"

namespace ridgeq::synth {

/// Red, green and blue in linear light, where 1 is white at an exposure of 1.
using Radiance = std::array<cv::Mat1f, 3>;

/// A phone's camera. Lengths are in the radiance's pixels, before `scale`.
struct Camera {
  float defocus = 0;   ///< The Gaussian's deviation.
  cv::Point2f motion;  ///< How far the picture moves during the exposure.
  float scale = 1;     ///< The photo's size over the radiance's, at most 1.
  cv::Vec3f exposure{1, 1, 1};
  float noise = 0;                 ///< Its deviation in mid-grey, in grey levels. It is greater in the dark.
  cv::Size2f grain{0.55F, 0.55F};  ///< How far demosaicing and denoising spread the noise, as deviations.
  float denoising = 0;             ///< Detail fainter than this many grey levels is mostly smoothed away.
  float sharpening = 0;            ///< The share that is added to the remaining detail.
  float detail = 1.7F;    ///< The deviation, in the photo's pixels, of the blur that tells detail from the rest.
  float haze = 0;         ///< Stray light.
  float shoulder = 1.7F;  ///< 0 clips highlights, and more rolls them off.
  float lift = 1.23F;     ///< Of the shadows. This is near sRGB, and 0.75 near a gamma of 1.6.
  float saturation = 1;
};

/// The sRGB picture that `camera` takes of `radiance`, which it uses up.
cv::Mat3b take_picture(Random random, Radiance radiance, const Camera& camera);

}  // namespace ridgeq::synth
