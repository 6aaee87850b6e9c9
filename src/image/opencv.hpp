#pragma once

#include <opencv2/core.hpp>

#include "image/plane.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq {

// Conversions share pixels unless they return an Image. Colour matrices are RGB, never OpenCV's usual BGR.

/// OpenCV has no read-only matrix: do not write to the result.
inline cv::Mat1b as_mat(GreyView grey) {
  return {grey.height, grey.width, const_cast<std::uint8_t*>(grey.data), static_cast<std::size_t>(grey.stride)};
}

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
