#pragma once

#include <vector>

#include "core/contactless/locate/locate.hpp"
#include "core/contactless/prepare/prepare.hpp"
#include "core/ridge/ridge_map.hpp"
#include "ridgeq/assessment.hpp"

namespace ridgeq::feedback {

/// What can be wrong with a photo of a fingertip, each measured apart. Lengths are in finger widths.
struct PhotoConditions {
  float clear_share = 0;     ///< Of the pad, where ridges show.
  float ridge_share = 0;     ///< Of the pad, where a spectrum has a clear peak: a stricter test.
  float ridge_contrast = 0;  ///< The ridges' amplitude in the better half of the pad, in grey levels.
  float brightness = 0;      ///< The pad's median grey level.
  float washed_out = 0;      ///< The share of the pad that is overexposed and shows no ridges.
  float pixels_across = 0;   ///< The finger's width in the photo.
  float edge_spread = 0;     ///< How far the finger's outline is smeared.
  float missing_share = 0;   ///< Of a whole pad, outside the frame.
  float frame_contact = 0;   ///< How much of the outline runs along the frame's edge.
  float arch_offset = 0;     ///< From the finger's axis to the top of the ridges' arches.
};

PhotoConditions measure_photo(const ImageView& photo, const locate::Fingertip& fingertip,
                              const prepare::FingertipPrint& prepared, const RidgeMap& map);

/// What to fix, the most pressing first.
std::vector<Feedback> for_photo(const PhotoConditions& conditions);

}  // namespace ridgeq::feedback
