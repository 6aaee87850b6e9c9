#pragma once

#include "core/image/plane.hpp"

namespace ridgeq {

inline bool is_red_first(PixelFormat format) { return format == PixelFormat::rgb || format == PixelFormat::rgba; }

/// BT.601's luma of a part of the stored pixels. That of a colour image is kept in `storage`.
GreyView stored_luma(const ImageView& image, const Box& part, GreyPlane& storage);

}  // namespace ridgeq
