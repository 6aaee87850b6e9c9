#pragma once

#include <vector>

#include "core/contactless/locate/locate.hpp"
#include "core/contactless/prepare/unroll.hpp"
#include "core/image/ridge_period.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::prepare {

struct FingertipPrint {
  GreyPlane print;  ///< Like a scanner's at 500 ppi: upright, mirrored, dark ridges on white.
  GreyPlane pad;    ///< For each cell of the print: 255 on the finger's pad.

  GreyPlane crop;  ///< The upright fingertip's plain luma, scaled by its width alone and not enhanced.

  std::vector<RidgeWave> waves;  ///< In the crop's pixels.
  float photo_ppi = 0;           ///< The photo's resolution at the finger.
  Affine crop_to_photo;
  Unrolling unrolling;
  bool scaled_by_ridges = false;  ///< Else no ridges show, and the scale rests on the finger's width.

  [[nodiscard]] Vector to_photo(Vector in_print) const { return crop_to_photo(unrolling.to_crop(in_print)); }
};

FingertipPrint make_print(const ImageView& photo, const locate::Fingertip& fingertip);

}  // namespace ridgeq::prepare
