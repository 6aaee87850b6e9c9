// From a scene's description to its picture.

#include <opencv2/imgproc.hpp>

#include "lab/synth/blur.hpp"
#include "lab/synth/scene/scene.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::scene {
namespace {

/// All but the ridges is smooth at this size, so it is drawn no finer, and enlarged.
constexpr float kFinestPixel = 0.0098F;

/// The camera with its lengths in the window's pixels.
synth::Camera through(const Window& window, synth::Camera camera) {
  camera.defocus /= window.pixel();
  camera.motion = window.step_in_pixels(camera.motion);
  return camera;
}

}  // namespace

cv::Mat3b render(const Scene& scene, const Window& window) {
  keep_opencv_on_this_thread();
  const int step = std::max(1, static_cast<int>(kFinestPixel / window.pixel()));
  const Window coarse =
      window.through(Affine::rescaling(step, step), (window.size + cv::Size(step - 1, step - 1)) / step);

  cv::Mat3f light = paint_surroundings(scene.surroundings, coarse);
  synth::blur(light, scene.backdrop_blur / coarse.pixel());
  light_backdrop(scene.lighting, scene.limbs, coarse, light);
  std::optional<Surface> surface;
  if (std::ranges::any_of(scene.limbs, [](const Limb& limb) { return limb.master != nullptr; }))
    surface.emplace(coarse.size);
  paint_limbs(scene.lighting, scene.limbs, coarse, light, surface ? &*surface : nullptr);
  vary_light(scene.lighting, coarse, light);

  synth::Radiance radiance;
  cv::split(light, radiance.data());
  for (cv::Mat1f& plane : radiance) {
    if (step > 1) cv::resize(plane, plane, coarse.size * step, 0, 0, cv::INTER_CUBIC);
    plane = plane(cv::Rect({}, window.size));
  }
  if (surface) {
    Relief relief = scene.lighting.relief;
    const cv::Point2f sideways = window.step_in_pixels({relief.to_light[0], relief.to_light[1]}) * window.pixel();
    relief.to_light = {sideways.x, sideways.y, relief.to_light[2]};
    surface->paint_ridges(relief, step, window.pixel(), radiance);
  }
  return take_picture(Random(scene.noise_seed), std::move(radiance), through(window, scene.camera));
}

}  // namespace ridgeq::scene
