#pragma once

#include <vector>

#include "core/contactless/locate/locate.hpp"
#include "core/contactless/prepare/unroll.hpp"
#include "core/image/ridge_period.hpp"
#include "ridgeq/image.hpp"

#include "core/model/sample.hpp"

namespace ridgeq::prepare {

struct FingertipPrint {
  GreyPlane print;  ///< Like a scanner's at 500 ppi: upright, mirrored, dark ridges on white.
  GreyPlane pad;    ///< For each cell of the print: 255 on the finger's pad.

  GreyPlane crop;  ///< The upright fingertip's plain luma, scaled by its width alone and not enhanced.

  GreyPlane crop_pad;  ///< 255 on the pad.
  Preparation preparation = Preparation::learned;
  GreyPlane crop_mask;  ///< 255 on the finger.
  float scale = 1;      ///< The print's pixels for one of the crop's, in the middle of the pad.
  float photo_ppi = 0;  ///< The photo's resolution at the finger.
  Affine crop_to_photo;
  Unrolling unrolling;
  bool scaled_by_ridges = false;  ///< Else no ridges show, and the scale rests on the finger's width.

  [[nodiscard]] Vector to_photo(Vector in_print) const { return crop_to_photo(unrolling.to_crop(in_print)); }
};

/// The strongest waves all over the pad of an upright fingertip.
std::vector<RidgeWave> waves_on_pad(GreyView crop, GreyView pad);

/// It borrows the pixels.
inline measures::Sample sample_of(const FingertipPrint& prepared) {
  return measures::Sample(prepared.print, {prepared.crop, prepared.crop_mask, prepared.preparation});
}

FingertipPrint make_print(const ImageView& photo, const locate::Fingertip& fingertip,
                          Preparation preparation = Preparation::learned);

}  // namespace ridgeq::prepare
