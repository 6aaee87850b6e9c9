#include "lab/synth/backdrop.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/blur.hpp"

namespace ridgeq::synth {
namespace {

constexpr int kShrink = 4;

cv::Vec3f tinted(Random& random, float brightness, float tint) {
  return brightness * cv::Vec3f{1 + random.within(tint), 1 + random.within(tint / 2), 1 + random.within(tint)};
}

void scatter_things(Random& random, cv::Mat3f& scene, float brightness) {
  const auto side = static_cast<float>(std::max(scene.cols, scene.rows));
  for (int thing = random.integer(3, 10); thing > 0; --thing) {
    const cv::RotatedRect box{{random.uniform(0, side), random.uniform(0, side)},
                              {side * random.log_uniform(0.02F, 0.5F), side * random.uniform(0.2F, 1)},
                              random.within(90)};
    std::array<cv::Point2f, 4> corners;
    box.points(corners.data());
    const float shade = brightness * random.log_uniform(0.04F, 1);
    cv::fillConvexPoly(scene, std::vector<cv::Point>(corners.begin(), corners.end()), tinted(random, shade, 0.45F));
  }
}

cv::Mat3f make_surface(Random& random, cv::Size size, Light light) {
  const float kind = random.uniform();
  const bool flash = light == Light::flash;
  const bool dark_room = kind < (flash ? 0.45F : 0.08F);
  // A flash falls off behind the finger.
  const float brightness = dark_room ? random.log_uniform(0.002F, 0.03F) : random.uniform(flash ? 0.08F : 0.3F, 0.75F);
  cv::Mat3f scene(size, tinted(random, brightness, 0.1F));
  cv::Mat1f texture = 0.06F * smooth_noise(random, size, 70);
  const float material = dark_room ? 1 : random.uniform();
  if (material < 0.2F) {
    scene = cv::Vec3f(0.8F, 0.5F, 0.24F).mul(tinted(random, brightness, 0.12F));
    texture += 0.16F * smooth_noise(random, size, random.chance(0.5F) ? cv::Size2f(60, 2) : cv::Size2f(2, 60));
  } else if (material < 0.35F) {
    scene = tinted(random, brightness / 3, 0.6F);
    texture += 0.22F * smooth_noise(random, size, {5, 1.2F});
    texture += 0.22F * smooth_noise(random, size, {1.2F, 5});
  } else if (material > 0.75F) {
    scatter_things(random, scene, brightness);
  }
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) scene(y, x) *= std::max(0.1F, 1 + texture(y, x));
  }
  return scene;
}

}  // namespace

Radiance make_backdrop(Random random, cv::Size size, const FingerPose& pose, Light light) {
  const cv::Size small(size.width / kShrink + 1, size.height / kShrink + 1);
  const cv::Mat3f surface = make_surface(random, small, light);

  const cv::Point2f offset = pose.scale * cv::Point2f{random.within(170), random.within(90)};
  std::vector<cv::Point> outline;
  for (const cv::Point2f point : pose.outline(-6 * pose.length)) outline.emplace_back((point + offset) / kShrink);
  cv::Mat1f lit(small, 1);
  cv::fillPoly(lit, std::vector<std::vector<cv::Point>>{outline},
               random.uniform(light == Light::flash ? 0.1F : 0.5F, 1));
  blur(lit, pose.scale * (light == Light::flash ? random.uniform(0.5F, 2) : random.uniform(3, 12)));

  Radiance radiance;
  cv::split(surface, radiance.data());
  const float defocus = random.uniform(0.6F, 2.5F);
  for (cv::Mat1f& plane : radiance) {
    plane = plane.mul(lit);
    blur(plane, defocus);
    cv::resize(plane, plane, size);
  }
  return radiance;
}

}  // namespace ridgeq::synth
