#pragma once

#include <opencv2/core.hpp>

#include "locate/locate.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::prepare {

/// The ridge period of a print at 500 ppi, in pixels.
inline constexpr float kRidgePeriod = 9;

struct FingertipPrint {
  cv::Mat1b print;  ///< Like a scanner's at 500 ppi: upright, mirrored, dark ridges on white.
  cv::Mat1b mask;   ///< 255 on the finger, in the print's pixels.
  cv::Mat1b crop;   ///< The upright fingertip's plain luma, scaled by its width alone and not enhanced.
};

FingertipPrint make_print(const ImageView& photo, const locate::Fingertip& fingertip);

}  // namespace ridgeq::prepare
