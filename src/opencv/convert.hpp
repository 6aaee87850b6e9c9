#pragma once

#include <opencv2/core.hpp>

#include "core/image/sampling.hpp"

namespace ridgeq {

// Conversions share pixels unless they return an Image. Colour matrices are RGB, never OpenCV's usual BGR.

/// OpenCV has no read-only matrix: do not write to the result.
inline cv::Mat1b as_mat(GreyView grey) {
  return {grey.height, grey.width, const_cast<std::uint8_t*>(grey.data), static_cast<std::size_t>(grey.stride)};
}

inline cv::Mat1f as_mat(const FloatPlane& plane) {
  return {plane.height(), plane.width(), const_cast<float*>(plane.row(0)), plane.stride() * sizeof(float)};
}

inline cv::Point2f as_point(Vector vector) { return {vector.x, vector.y}; }
inline Vector as_vector(cv::Point2f point) { return {point.x, point.y}; }
inline cv::Size as_cv(Size size) { return {size.width, size.height}; }
inline Size size_of(cv::Size size) { return {size.width, size.height}; }

// These copy.
inline std::vector<cv::Point2f> as_points(const std::vector<Vector>& vectors) {
  std::vector<cv::Point2f> points(vectors.size());
  std::ranges::transform(vectors, points.begin(), as_point);
  return points;
}
cv::Mat3b to_mat(const RgbPlanes& planes);
RgbPlanes to_planes(const cv::Mat3b& rgb);
inline cv::Mat1b to_mat(const GreyPlane& grey) { return as_mat(grey.view()).clone(); }

/// The upright picture's luma. It shares the pixels of an upright grey or YUV image.
cv::Mat1b upright_mat(const ImageView& image);

/// The first plane, as stored.
inline cv::Mat as_mat(const ImageView& image) {
  return {image.height, image.width, CV_8UC(bytes_per_pixel(image.format)),
          const_cast<std::uint8_t*>(image.planes[0].data), static_cast<std::size_t>(image.planes[0].stride)};
}

/// Plane 1 or 2 of a YUV image, as stored. Interleaved chroma has two channels.
inline cv::Mat chroma_mat(const ImageView& image, int plane) {
  return {(image.height + 1) / 2, (image.width + 1) / 2, image.format == PixelFormat::i420 ? CV_8UC1 : CV_8UC2,
          const_cast<std::uint8_t*>(image.planes[plane].data), static_cast<std::size_t>(image.planes[plane].stride)};
}

inline GreyView grey_view(const cv::Mat1b& grey) {
  return {grey.data, grey.cols, grey.rows, static_cast<std::ptrdiff_t>(grey.step[0])};
}

/// Of a grey or RGB matrix.
inline ImageView image_view(const cv::Mat& pixels) {
  return {pixels.data, pixels.cols, pixels.rows, pixels.channels() == 1 ? PixelFormat::grey : PixelFormat::rgb,
          static_cast<std::ptrdiff_t>(pixels.step[0])};
}

/// Of a grey or RGB matrix.
inline Image to_image(const cv::Mat& pixels) {
  Image image(pixels.cols, pixels.rows, image_view(pixels).format);
  pixels.copyTo(as_mat(image.view()));
  return image;
}

/// OpenCV starts a thread for each core unless told otherwise. Every entry point that uses it calls this first.
inline void keep_opencv_on_this_thread() { [[maybe_unused]] static const bool done = (cv::setNumThreads(0), true); }

}  // namespace ridgeq
