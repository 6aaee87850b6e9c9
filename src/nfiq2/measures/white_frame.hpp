#pragma once

#include "core/image/plane.hpp"

namespace ridgeq {

/// What is left of a print without its white frame, as NFIQ 2 crops it: from the first to the last row, and column,
/// whose mean is at most 250. The height is 0 if there is no such row, and the width 0 if there is no such column.
Box inside_white_frame(GreyView print);

}  // namespace ridgeq
