#include "lab/experiment/degrade.hpp"

#include "lab/synth/camera.hpp"
#include "lab/synth/skin.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::experiment {
namespace {

constexpr float kFingerWidthAt500Ppi = 320;

synth::Radiance radiance_of(const cv::Mat3b& photo) {
  cv::Mat1f linear(1, 256);
  for (int grey = 0; grey < linear.cols; ++grey)
    linear(grey) = synth::linear_from_srgb(cv::Vec3f::all(static_cast<float>(grey)))[0];
  synth::Radiance radiance;
  for (int channel = 0; channel < 3; ++channel) {
    cv::Mat1b plane;
    cv::extractChannel(photo, plane, channel);
    cv::LUT(plane, linear, radiance[channel]);
  }
  return radiance;
}

}  // namespace

std::vector<std::uint8_t> degrade(synth::Random random, const cv::Mat3b& photo, float finger_width,
                                  const synth::PhotoCauses& causes) {
  // At full strength each cause just removes ridges that lie 9 pixels apart at 500 ppi.
  const float scale = finger_width / kFingerWidthAt500Ppi;

  synth::Camera camera;
  camera.defocus = 4 * scale * causes.blur;
  camera.motion = 16 * scale * causes.motion * synth::heading(random.within(synth::kPi));
  camera.scale = std::min(1.F, std::exp2(0.5F - 2.5F * causes.distance) / scale);
  camera.exposure = cv::Vec3f::all(std::exp2(3 * causes.glare - 6 * causes.darkness));
  camera.noise = 0.5F + 5 * causes.noise;
  camera.denoising = 0.5F;
  const cv::Mat3b picture = take_picture(random.fork(), radiance_of(photo), camera);
  return encode_jpeg(image_view(picture), cvRound(95 - 60 * causes.compression));
}

}  // namespace ridgeq::experiment
