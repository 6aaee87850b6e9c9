#pragma once

#include "opencv/convert.hpp"

namespace ridgeq::test {

template <typename T>
Plane<T> plane_of(const cv::Mat_<T>& values) {
  return Plane<T>(View<const T>{values[0], values.cols, values.rows, static_cast<std::ptrdiff_t>(values.step1())});
}

}  // namespace ridgeq::test
