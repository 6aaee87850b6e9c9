#pragma once

#include "core/image/plane.hpp"

namespace ridgeq {

/// The window of at most `width` by `height` that holds the most ridges, centred on them where several do.
Box best_window(GreyView print, int width, int height);

}  // namespace ridgeq
