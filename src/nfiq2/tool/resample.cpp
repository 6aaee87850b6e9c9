#include <fmt/core.h>

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "nfiq2/tool/resolution.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/nfiq2.hpp"

// One grey level in a few pixels can move a score by several points. So this works in binary32, with the same OpenCV
// calls as NIST's resampler, although a real transform would be twice as fast.

namespace ridgeq::nfiq2 {
namespace {

constexpr double kMaxPixels = 1 << 26;

void check_size(double width, double height, int ppi) {
  if (std::nearbyint(width) >= 1 && std::nearbyint(height) >= 1 && width * height <= kMaxPixels) return;
  throw Error(
      fmt::format("at {} PPI, the image is too large or too small to be a finger; correct its resolution", ppi));
}

int padded(int size) {
  const int fast = cv::getOptimalDFTSize(size);
  return fast + fast % 2;
}

int signed_frequency(int index, int count) { return index <= count / 2 ? index : index - count; }

/// Keeps the frequencies inside an ellipse.
auto ideal_filter(cv::Size size, double factor) {
  const auto reach = [=](int x, int y) {
    const auto u = static_cast<float>(size.height / (2 * factor) * signed_frequency(x, size.width));
    const auto v = static_cast<float>(size.width / (2 * factor) * signed_frequency(y, size.height));
    return std::sqrt(std::fma(u, u, v * v));
  };
  const double radius = factor * std::min(reach(size.width / 2, 0), reach(0, size.height / 2));
  return [=](int x, int y) { return reach(x, y) < radius ? 1.0F : 0.0F; };
}

/// A bell that spans 0 to 1, half a step off centre because the sizes are even.
auto gaussian_filter(cv::Size size, double factor) {
  const auto bell = [factor](int count) { return cv::getGaussianKernel(count, factor * count / 2, CV_32F); };
  cv::Mat1f weights;
  cv::normalize(bell(size.height) * bell(size.width).t(), weights, 0, 1, cv::NORM_MINMAX);
  return [=](int x, int y) { return weights((y + size.height / 2) % size.height, (x + size.width / 2) % size.width); };
}

template <typename Filter>
cv::Mat1b low_pass(const cv::Mat1b& print, cv::Size size, const Filter& weight_at) {
  cv::Mat2f spectrum(size, {255, 0});
  for (int y = 0; y < print.rows; ++y) {
    for (int x = 0; x < print.cols; ++x) spectrum(y, x)[0] = print(y, x);
  }
  cv::dft(spectrum, spectrum);
  const float scale = 1 / static_cast<float>(size.area());
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      // NIST's filter has equal real and imaginary parts.
      const double weight = weight_at(x, y);
      const double re = spectrum(y, x)[0] * scale * weight;
      const double im = spectrum(y, x)[1] * scale * weight;
      spectrum(y, x) = {static_cast<float>(re - im), static_cast<float>(re + im)};
    }
  }
  cv::dft(spectrum, spectrum, cv::DFT_INVERSE);
  cv::Mat1b filtered(print.size());
  for (int y = 0; y < print.rows; ++y) {
    for (int x = 0; x < print.cols; ++x) filtered(y, x) = cv::saturate_cast<std::uint8_t>(spectrum(y, x)[0]);
  }
  return filtered;
}

}  // namespace

Image resample(const ImageView& print, int ppi) {
  if (print.format != PixelFormat::grey || ppi <= 0) throw Error("resampling needs a grey image and its resolution");
  keep_opencv_on_this_thread();
  const double factor = static_cast<float>(kRequiredPpi) / static_cast<float>(ppi);
  check_size(print.width, print.height, ppi);
  check_size(print.width * factor, print.height * factor, ppi);

  cv::Mat1b pixels = as_mat(print);
  const cv::Size size(padded(print.width), padded(print.height));
  if (ppi == 1200) {
    pixels = low_pass(pixels, size, gaussian_filter(size, factor));
  } else if (ppi > kRequiredPpi) {
    pixels = low_pass(pixels, size, ideal_filter(size, factor));
  }
  cv::Mat1b scaled;
  cv::resize(pixels, scaled, {}, factor, factor, ppi < kRequiredPpi || ppi == 600 ? cv::INTER_CUBIC : cv::INTER_LINEAR);
  return to_image(scaled);
}

Image to_required_ppi(const ImageView& print, const StatedResolution& resolution) {
  if (resolution.vertical == resolution.horizontal) return resample(print, resolution.horizontal);
  keep_opencv_on_this_thread();
  const double stretch = static_cast<double>(resolution.horizontal) / resolution.vertical;
  check_size(print.width, print.height * stretch, resolution.vertical);
  cv::Mat1b square_pixels;
  cv::resize(as_mat(print), square_pixels, {}, 1, stretch, stretch < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  return resample(image_view(square_pixels), resolution.horizontal);
}

}  // namespace ridgeq::nfiq2
