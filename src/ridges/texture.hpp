#pragma once

#include <opencv2/imgproc.hpp>

#include "image/plane.hpp"

namespace ridgeq::ridges {

/// A print at 333 ppi, without its shading, and with much the same contrast everywhere. A cell is 4 of its pixels wide.
struct Texture {
  cv::Mat1f pixels;
  cv::Mat1f shading;   ///< What was taken from each pixel, in grey levels.
  cv::Mat1f contrast;  ///< What each cell had, as a share of `typical`.
  float typical = 0;   ///< The deviation where there is any, in grey levels.
};

/// Of a print at 500 ppi. Where `mask` is given and 0, there is no contrast.
Texture texture_of(GreyView print, GreyView mask = {});

template <typename T>
cv::Mat_<T> blurred(const cv::Mat_<T>& image, double sigma) {
  cv::Mat_<T> result;
  const int side = 2 * cvRound(2.5 * sigma) + 1;
  cv::GaussianBlur(image, result, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace ridgeq::ridges
