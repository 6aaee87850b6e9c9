#pragma once

#include "core/image/plane.hpp"

// Arithmetic that several features share. Unlike OpenCV's and BLAS's, it gives the same bits on every processor.
namespace ridgeq::measures::qmf {

/// The matrix product, with a row of the view as a row of the matrix. The widths of `right` and `product` are the same
/// multiple of 16.
void multiply(View<const float> left, View<const float> right, View<float> product);

/// A Gaussian blur out to three deviations, mirrored at the edges. A vector is read beyond each row.
Plane<float> blurred(View<const float> picture, float sigma);

/// Every second pixel of every second row, from the first.
Plane<float> halved(View<const float> picture);

}  // namespace ridgeq::measures::qmf
