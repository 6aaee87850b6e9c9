#pragma once

#include <cstddef>

#include "core/image/geometry.hpp"

namespace ridgeq::ridge {

constexpr int kGaborWindow = 16;      ///< In pixels at 333 ppi.
constexpr float kFastestWave = 7.5F;  ///< In radians a cell: ridges 5 pixels apart at 500 ppi.

/// The complex amplitude of a plane wave at the centre of the window with this corner.
Vector gabor(const float* corner, std::size_t stride, Vector wave);

}  // namespace ridgeq::ridge
