#include "lab/synth/camera.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/blur.hpp"
#include "lab/synth/noise.hpp"
#include "lab/synth/vectorised.hpp"

namespace ridgeq::synth {
namespace {

/// Averages copies along `path`, doubling their number with each pass.
void smear(cv::Mat1f& plane, cv::Point2f path) {
  for (cv::Point2f step = path / 2; cv::norm(step) >= 0.7; step /= 2) {
    const cv::Point whole = step;
    const cv::Point back = whole / 2;
    const cv::Point margin(std::abs(whole.x), std::abs(whole.y));
    cv::Mat1f padded;
    cv::copyMakeBorder(plane, padded, margin.y, margin.y, margin.x, margin.x, cv::BORDER_REPLICATE);
    cv::addWeighted(padded(cv::Rect(margin - back, plane.size())), 0.5,
                    padded(cv::Rect(margin - back + whole, plane.size())), 0.5, 0, plane);
  }
}

/// Light to grey levels, in place: close to sRGB, with the shoulder that phones give their highlights.
RIDGEQ_VECTORISED void expose(float* __restrict row, const float* luma_noise, const float* colour_noise, int width,
                              float exposure, float noise, const Camera camera) {
  for (int x = 0; x < width; ++x) {
    const float light = std::max(0.F, row[x] * exposure + camera.haze);
    const float over = std::max(0.F, light - 0.6F);
    const float held = std::min(1.F, light - over + over / (1 + camera.shoulder * over));
    const float root = std::sqrt(held + 0.0004F);
    const float level = 255 * (camera.lift * (root - 0.02F - 0.98F * held) + held);
    const float grain = std::min(1.F, 8 * (1.02F - held)) * (0.7F + 0.06F / (root + 0.06F) * 2.4F);
    row[x] = level + noise * grain * (luma_noise[x] + 0.4F * colour_noise[x]);
  }
}

/// Denoises and sharpens the luma's detail, and packs the channels.
RIDGEQ_VECTORISED void finish(std::uint8_t* __restrict rgb, const std::array<const float*, 3>& levels,
                              const float* luma, const float* smooth_luma, int width, const Camera& camera) {
  const float floor = camera.denoising * camera.denoising + 1e-6F;
  const float gain = 1 + camera.sharpening;
  const float saturation = camera.saturation;
  const auto [red, green, blue] = levels;
  for (int x = 0; x < width; ++x) {
    const float detail = luma[x] - smooth_luma[x];
    const float kept = 1 - 0.85F * floor / (floor + detail * detail);
    const float change = detail * (gain * kept - 1) + 0.5F + (1 - saturation) * luma[x];
    rgb[3 * x] = to_byte(saturation * red[x] + change);
    rgb[3 * x + 1] = to_byte(saturation * green[x] + change);
    rgb[3 * x + 2] = to_byte(saturation * blue[x] + change);
  }
}

}  // namespace

cv::Mat3b take_picture(Random random, Radiance radiance, const Camera& camera) {
  for (cv::Mat1f& plane : radiance) {
    smear(plane, camera.motion);
    blur(plane, camera.defocus);
    if (camera.scale < 1) cv::resize(plane, plane, {}, camera.scale, camera.scale, cv::INTER_AREA);
  }

  const cv::Size size = radiance[0].size();
  cv::Mat1f luma = white_noise(random, size);
  cv::GaussianBlur(luma, luma, {7, 7}, camera.grain.width, camera.grain.height);
  const float noise = 3.1F * std::sqrt(camera.grain.area()) * camera.noise;
  const cv::Mat1f colour_noise = white_noise(random, {size.width + 16, size.height});
  for (int y = 0; y < size.height; ++y) {
    for (int c = 0; c < 3; ++c) {
      expose(radiance[c][y], luma[y], colour_noise[y] + 7 * c, size.width, camera.exposure[c], noise, camera);
    }
  }
  cv::addWeighted(radiance[0], 0.35, radiance[1], 0.65, 0, luma);
  cv::Mat1f smooth_luma;
  cv::GaussianBlur(luma, smooth_luma, {9, 9}, camera.detail);

  cv::Mat3b picture(size);
  for (int y = 0; y < size.height; ++y) {
    finish(picture.ptr(y), {radiance[0][y], radiance[1][y], radiance[2][y]}, luma[y], smooth_luma[y], size.width,
           camera);
  }
  return picture;
}

}  // namespace ridgeq::synth
