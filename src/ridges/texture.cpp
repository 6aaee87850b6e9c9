#include "ridges/texture.hpp"

#include "image/opencv.hpp"
#include "minutiae/stages.hpp"
#include "ridges/ridge_field.hpp"

namespace ridgeq::ridges {
namespace {

using minutiae::kCell;

void clear_outside(GreyView mask, cv::Mat1f& cells) {
  for (int j = 0; j < cells.rows; ++j) {
    for (int i = 0; i < cells.cols; ++i) {
      const int x = rounded(static_cast<float>(i) * kCellSide + kCellCentre);
      const int y = rounded(static_cast<float>(j) * kCellSide + kCellCentre);
      if (x >= mask.width || y >= mask.height || mask(x, y) == 0) cells(j, i) = 0;
    }
  }
}

/// Flat areas are padding, and stay out of the local mean. Else the step at a sensor's edge would pass for
/// a ridge, and give every finger the same row of minutiae.
void take_shading(const cv::Mat1b& grey, Texture& texture) {
  constexpr double kShadingScale = 2.6;
  cv::Mat1b range, padding;
  cv::morphologyEx(grey, range, cv::MORPH_GRADIENT, cv::Mat1b::ones(7, 7));
  cv::dilate(range <= 2, padding, cv::Mat1b::ones(9, 9));
  cv::Mat1f shown, pixels;
  padding.convertTo(shown, CV_32F, -1.0 / 255, 1);
  cv::multiply(grey, shown, pixels, 1, CV_32F);
  const cv::Mat1f share = cv::max(blurred(shown, kShadingScale), 1e-3);
  texture.shading = blurred(pixels, kShadingScale) / share;
  texture.pixels = pixels - shown.mul(texture.shading);
}

}  // namespace

Texture texture_of(GreyView print, GreyView mask) {
  keep_opencv_on_this_thread();
  Texture texture;
  take_shading(as_mat(minutiae::reduced_image(print).view()), texture);
  cv::Mat1f half, variance;
  // OpenCV halves much faster than it quarters.
  cv::resize(texture.pixels.mul(texture.pixels), half, texture.pixels.size() / 2, 0, 0, cv::INTER_AREA);
  cv::resize(half, variance, texture.pixels.size() / kCell, 0, 0, cv::INTER_AREA);
  variance = blurred(variance, 1);
  cv::Mat1f deviation;
  cv::sqrt(variance, deviation);
  if (mask.data != nullptr) clear_outside(mask, variance);
  // Weighted by itself, so that blank surroundings of any size leave it alone.
  const double typical = std::max(std::sqrt(variance.dot(variance) / (cv::sum(variance)[0] + 1)), 1.0);
  cv::sqrt(variance / (typical * typical), texture.contrast);
  cv::Mat1f gain;
  cv::resize(cv::Mat1f(1 / (deviation + 0.15 * typical)), gain, texture.pixels.size());
  cv::multiply(texture.pixels, gain, texture.pixels);
  texture.typical = static_cast<float>(typical);
  return texture;
}

}  // namespace ridgeq::ridges
