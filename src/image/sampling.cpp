#include "image/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"

namespace ridgeq {
namespace {

// Above this many source pixels to one sample, plain interpolation aliases visibly.
constexpr double kAliasingStep = 1.4;

cv::Matx33d upright_to_stored(const ImageView& image) {
  const double right = image.width - 1;
  const double bottom = image.height - 1;
  switch (image.orientation) {
    case Orientation::flip_horizontal:
      return {-1, 0, right, 0, 1, 0, 0, 0, 1};
    case Orientation::rotate_180:
      return {-1, 0, right, 0, -1, bottom, 0, 0, 1};
    case Orientation::flip_vertical:
      return {1, 0, 0, 0, -1, bottom, 0, 0, 1};
    case Orientation::transpose:
      return {0, 1, 0, 1, 0, 0, 0, 0, 1};
    case Orientation::rotate_90:
      return {0, 1, 0, -1, 0, bottom, 0, 0, 1};
    case Orientation::transverse:
      return {0, -1, right, -1, 0, bottom, 0, 0, 1};
    case Orientation::rotate_270:
      return {0, -1, right, 1, 0, 0, 0, 0, 1};
    default:
      return cv::Matx33d::eye();
  }
}

cv::Matx33d to_stored(const ImageView& image, const cv::Matx23d& to_upright) {
  const auto& m = to_upright.val;
  return upright_to_stored(image) * cv::Matx33d(m[0], m[1], m[2], m[3], m[4], m[5], 0, 0, 1);
}

// From pixel centres to those of the same picture at another size.
cv::Matx33d rescaling(double x, double y) { return {x, 0, (x - 1) / 2, 0, y, (y - 1) / 2, 0, 0, 1}; }

double step_of(const cv::Matx33d& map) { return std::sqrt(std::abs(cv::determinant(map))); }

cv::Mat warp(const cv::Mat& source, const cv::Matx33d& to_source, cv::Size size, int interpolation) {
  cv::Mat sampled;
  cv::warpAffine(source, sampled, to_source.get_minor<2, 3>(0, 0), size, interpolation | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return sampled;
}

// Drops an odd last row or column.
cv::Mat halve(const cv::Mat& source) {
  cv::Mat half;
  cv::resize(source(cv::Rect(0, 0, source.cols & ~1, source.rows & ~1)), half, source.size() / 2, 0, 0, cv::INTER_AREA);
  return half;
}

// At most sixteen source pixels a sample, however much it shrinks.
cv::Mat warp_thriftily(const cv::Mat& source, const cv::Matx33d& to_source, cv::Size size) {
  if (step_of(to_source) < kAliasingStep) return warp(source, to_source, size, cv::INTER_LINEAR);
  return halve(warp(source, to_source * rescaling(0.5, 0.5), size * 2, cv::INTER_LINEAR));
}

cv::Mat converted(const cv::Mat& source, cv::ColorConversionCodes code) {
  cv::Mat result;
  cv::cvtColor(source, result, code);
  return result;
}

// Video's luma runs from 16 to 235, and its chroma 112 each way from 128.
cv::Mat in_full_range(const cv::Mat& samples, const ImageView& image, bool is_chroma = false) {
  if (!image.video_range || bytes_per_pixel(image.format) != 1) return samples;
  const double gain = is_chroma ? 255.0 / 224 : 255.0 / 219;
  cv::Mat stretched;
  samples.convertTo(stretched, CV_8U, gain, is_chroma ? 128 * (1 - gain) : -16 * gain);
  return stretched;
}

cv::Mat luma(const cv::Mat& first_plane, const ImageView& image) {
  if (first_plane.channels() == 1) return in_full_range(first_plane, image);
  const PixelFormat format = image.format;
  const bool red_first = format == PixelFormat::rgb || format == PixelFormat::rgba;
  return converted(first_plane, red_first ? cv::COLOR_RGB2GRAY : cv::COLOR_BGR2GRAY);
}

cv::Mat with_chroma(const cv::Mat& luma, const ImageView& image, const cv::Matx33d& to_luma) {
  std::vector<cv::Mat> planes{luma};
  for (int plane = 1; plane <= (image.format == PixelFormat::i420 ? 2 : 1); ++plane) {
    const cv::Mat chroma = warp(chroma_mat(image, plane), rescaling(0.5, 0.5) * to_luma, luma.size(), cv::INTER_LINEAR);
    planes.push_back(in_full_range(chroma, image, /*is_chroma=*/true));
  }
  const int v = image.format == PixelFormat::nv21 ? 1 : 2;
  cv::Mat y_v_u(luma.size(), CV_8UC3);
  cv::mixChannels(planes, std::vector{y_v_u}, {0, 0, v, 1, 3 - v, 2});
  return converted(y_v_u, cv::COLOR_YCrCb2RGB);
}

// The stored pixels that sampling reads. Never empty.
cv::Rect footprint(const ImageView& image, const cv::Matx33d& to_source, cv::Size size) {
  const double margin = 3 * std::max(1.0, step_of(to_source));
  const auto range = [&](int axis, int limit) {
    const double across = to_source(axis, 0) * (size.width - 1);
    const double down = to_source(axis, 1) * (size.height - 1);
    const double low = to_source(axis, 2) + std::min(across, 0.0) + std::min(down, 0.0) - margin;
    const double high = low + std::abs(across) + std::abs(down) + 2 * margin;
    return cv::Range(static_cast<int>(std::clamp(low, 0.0, limit - 1.0)),
                     static_cast<int>(std::clamp(high, 0.0, limit - 1.0)) + 1);
  };
  const cv::Range columns = range(0, image.width);
  const cv::Range rows = range(1, image.height);
  return {columns.start, rows.start, columns.size(), rows.size()};
}

}  // namespace

cv::Mat3b thumbnail(const ImageView& image, cv::Size size) {
  const cv::Matx33d to_upright =
      rescaling(double(image.upright_width()) / size.width, double(image.upright_height()) / size.height);
  return sample_rgb(image, to_upright.get_minor<2, 3>(0, 0), size);
}

cv::Mat1b sample_grey(const ImageView& image, const cv::Matx23d& to_upright, cv::Size size) {
  keep_opencv_on_this_thread();
  cv::Matx33d to_source = to_stored(image, to_upright);
  const cv::Rect part = footprint(image, to_source, size);
  to_source(0, 2) -= part.x;
  to_source(1, 2) -= part.y;
  cv::Mat source = luma(as_mat(image)(part), image);
  while (step_of(to_source) >= 2 && std::min(source.cols, source.rows) >= 2) {
    source = halve(source);
    to_source = rescaling(0.5, 0.5) * to_source;
  }
  if (step_of(to_source) >= kAliasingStep) {
    cv::Mat smooth;
    cv::GaussianBlur(source, smooth, {3, 3}, 0, 0, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    source = smooth;
  }
  return warp(source, to_source, size, cv::INTER_LINEAR);
}

cv::Mat3b sample_rgb(const ImageView& image, const cv::Matx23d& to_upright, cv::Size size) {
  keep_opencv_on_this_thread();
  const cv::Matx33d to_source = to_stored(image, to_upright);
  cv::Mat first = in_full_range(warp_thriftily(as_mat(image), to_source, size), image);
  switch (image.format) {
    case PixelFormat::rgb:
      return first;
    case PixelFormat::grey:
      return converted(first, cv::COLOR_GRAY2RGB);
    case PixelFormat::rgba:
      return converted(first, cv::COLOR_RGBA2RGB);
    case PixelFormat::bgr:
      return converted(first, cv::COLOR_BGR2RGB);
    case PixelFormat::bgra:
      return converted(first, cv::COLOR_BGRA2RGB);
    default:
      return with_chroma(first, image, to_source);
  }
}

cv::Mat1b upright_grey(const ImageView& image) {
  keep_opencv_on_this_thread();
  cv::Mat stored = luma(as_mat(image), image);
  if (image.orientation == Orientation::upright) return stored;
  return warp(stored, upright_to_stored(image), {image.upright_width(), image.upright_height()}, cv::INTER_NEAREST);
}

}  // namespace ridgeq
