#pragma once

// Reading an ImageView of any format and orientation, at a cost that follows the part read. Coordinates are the
// upright picture's.

#include "core/image/plane.hpp"

namespace ridgeq {

struct RgbPlanes {
  GreyPlane red, green, blue;
};

inline Size upright_size(const ImageView& image) { return {image.upright_width(), image.upright_height()}; }

/// The whole upright picture, at `size`. A large picture is sampled, not read in full.
RgbPlanes thumbnail(const ImageView& image, Size size);

/// The luma at `to_upright(x, y)` for each pixel of `size`, without aliasing. Edge pixels repeat outwards.
GreyPlane sample_grey(const ImageView& image, const Affine& to_upright, Size size);

/// As sample_grey, in colour, from at most sixteen source pixels a sample.
RgbPlanes sample_rgb(const ImageView& image, const Affine& to_upright, Size size);

/// The upright picture's luma. It is the image's own pixels where they will do, and else kept in `storage`.
GreyView upright_grey(const ImageView& image, GreyPlane& storage);

}  // namespace ridgeq
