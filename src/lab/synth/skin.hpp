#pragma once

#include <opencv2/core/matx.hpp>

#include "lab/synth/random.hpp"

namespace ridgeq::synth {

/// One person's skin, as reflectances in linear RGB from 0 to 1.
struct Skin {
  cv::Vec3f pad;      ///< Palm and finger pads, which hold little melanin whatever the tone.
  cv::Vec3f flushed;  ///< The pad where blood shows: the tip, and blotches.
  cv::Vec3f crease;   ///< The folds at the joints.
  cv::Vec3f back;     ///< The back of the hand, which shows along a finger's sides.

  /// The light that the pad gives back, against that of the middle tone.
  [[nodiscard]] float paleness() const { return pad[1] / 0.33F; }
};

/// The skin of `tone`, from 0 (palest) to 1 (darkest), with a random undertone between pink and yellow.
Skin make_skin(Random& random, float tone);

/// sRGB from 0 to 255 as linear light from 0 to 1.
cv::Vec3f linear_from_srgb(const cv::Vec3f& colour);

}  // namespace ridgeq::synth
