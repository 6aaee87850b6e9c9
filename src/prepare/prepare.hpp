#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "image/ridge_flow.hpp"
#include "image/ridge_period.hpp"
#include "locate/locate.hpp"
#include "prepare/unroll.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::prepare {

struct FingertipPrint {
  cv::Mat1b print;    ///< Like a scanner's at 500 ppi: upright, mirrored, dark ridges on white.
  cv::Mat1b pad;      ///< For each flow cell of the print: 255 on the finger's pad.
  cv::Mat1f clarity;  ///< For each cell, 0 to 1: how surely the photo shows ridges there.
  RidgeFlow flow;

  cv::Mat1b crop;                ///< The upright fingertip's plain luma, scaled by its width alone and not enhanced.
  cv::Mat1b crop_pad;            ///< 255 on the pad, in the crop's pixels.
  std::vector<RidgeWave> waves;  ///< In the crop's pixels.
  float photo_ppi = 0;           ///< The photo's resolution at the finger.
  cv::Matx23d crop_to_photo;
  Unrolling unrolling;
  bool scaled_by_ridges = false;  ///< Else no ridges show, and the scale rests on the finger's width.
};

FingertipPrint make_print(const ImageView& photo, const locate::Fingertip& fingertip);

}  // namespace ridgeq::prepare
