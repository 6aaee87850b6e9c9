#include "lab/synth/photo.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/backdrop.hpp"
#include "lab/synth/shading.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::synth {
namespace {

/// Ridges would alias if they were painted smaller, so a more distant finger is painted at this scale and shrunk.
constexpr float kLeastPaintedScale = 0.75F;

struct PhotoShot {
  FingerPose pose;  ///< As painted.
  cv::Size size;
  float shrink = 1;  ///< From the painting to the photo.
};

/// Moves the finger over the frame's top, left or right edge, by up to 60 % of the fingertip.
void push_out(Random& random, PhotoShot& shot, float cut_off) {
  const cv::Rect2f box = cv::boundingRect(shot.pose.outline(0));
  const float to_edge = std::min(1.F, cut_off / 0.2F);
  const float beyond = 0.6F * std::max(0.F, cut_off - 0.2F) / 0.8F;
  const float edge = random.uniform();
  if (edge < 0.5F) {
    shot.pose.joint.y -= to_edge * box.y + beyond * box.height;
  } else if (edge < 0.75F) {
    shot.pose.joint.x -= to_edge * box.x + beyond * box.width;
  } else {
    shot.pose.joint.x += to_edge * (static_cast<float>(shot.size.width) - box.br().x) + beyond * box.width;
  }
}

PhotoShot compose(Random random, const Master& master, const PhotoOptions& options) {
  const PhotoCauses& causes = options.causes;
  const bool wide = options.framing == Framing::wide;
  PhotoShot shot;
  FingerPose& pose = shot.pose = shape_of(master);
  const float near = wide ? random.uniform(1.05F, 1.4F) : random.uniform(0.85F, 1.15F);
  const float scale = near * std::exp2(-2.8F * causes.distance * std::sqrt(causes.distance));
  pose.scale = std::max(scale, kLeastPaintedScale);
  shot.shrink = scale / pose.scale;
  const float yaw = random.normal(0, wide ? 9 : 5) * kDegree;
  pose.direction = {std::sin(yaw), -std::cos(yaw)};
  pose.roll = random.sign() * 70 * kDegree * causes.roll;
  pose.roll += random.normal(0, 4 * kDegree);
  pose.pitch = random.normal(0, 7 * kDegree);

  const cv::Rect box = cv::boundingRect(pose.outline(0));
  if (wide) {
    // The frame keeps its pixels as the finger recedes, until painting it would take too long.
    const float grown = std::min(1 / shot.shrink, 2.F);
    shot.size = {cvRound(840 * grown), cvRound(1120 * grown)};
    const cv::Point2f spare = cv::Point(shot.size - box.size());
    pose.joint = cv::Point2f{spare.x * random.uniform(0.3F, 0.7F), spare.y * random.uniform(0.35F, 0.65F)};
  } else {
    const int margin = cvRound(20 * pose.scale);
    shot.size = box.size() + cv::Size(2 * margin, 2 * margin);
    pose.joint = cv::Point(margin, margin);
  }
  pose.joint -= cv::Point2f(box.tl());
  push_out(random, shot, causes.cut_off);
  return shot;
}

Camera set_up_camera(Random random, const PhotoShot& shot, const Skin& skin, Light light, const PhotoCauses& causes) {
  const auto steeply = [](float cause, float linear, float cubic) { return cause * (linear + cubic * cause * cause); };
  // Gentle until the ridges go, at about 0.8, and then on to a finger that is all a smear.
  const float defocus = causes.blur * (2 + 1.2F * causes.blur) + 9 * std::pow(causes.blur, 12.F);
  Camera camera;
  camera.scale = shot.shrink;
  camera.defocus = std::hypot(random.uniform(0.4F, 0.72F), shot.pose.scale * defocus);
  camera.motion = shot.pose.scale * steeply(causes.motion, 6, 22) * heading(random.within(kPi));

  // Metering makes up for part of a darker skin, at the price of noise.
  const float metering = std::pow(0.5F / skin.pad[1], random.uniform(0.25F, 0.65F));
  // Pale skin would wash out sooner than dark.
  const float overexposure = (3.2F - 0.8F * std::log2(skin.paleness())) * std::pow(causes.glare, 1.3F);
  const float stops = random.uniform(-0.75F, -0.05F) - 5.6F * std::pow(causes.darkness, 1.3F) + overexposure;
  const float warmth = random.normal(0, light == Light::flash ? 0.06F : 0.1F);
  camera.exposure = metering * std::exp2(stops) * cv::Vec3f(1 + warmth / 2, 1 + random.within(0.03F), 1 - warmth);

  camera.noise =
      (random.uniform(0.5F, 1.1F) + steeply(causes.noise, 2, 5) + causes.darkness) * std::sqrt(std::sqrt(metering));
  camera.denoising = random.log_uniform(0.4F, light == Light::flash ? 2.5F : 6) + steeply(causes.darkness, 0, 6);
  camera.sharpening = random.uniform(0.2F, 1);
  // Denoising that follows contours leaves streaks, which can pass for faint ridges in a photo that has none.
  camera.grain = {0.5F, random.log_uniform(0.5F, 1.8F)};
  if (random.chance(0.4F)) std::swap(camera.grain.width, camera.grain.height);
  return camera;
}

}  // namespace

Photo take_photo(Random random, const Master& master, const Skin& skin, const PhotoOptions& options) {
  keep_opencv_on_this_thread();
  const PhotoCauses& causes = options.causes;
  Photo photo;
  photo.light = options.light.value_or(random.chance(0.65F) ? Light::flash : Light::ambient);
  const PhotoShot shot = compose(random.fork(), master, options);

  Radiance scene = make_backdrop(random.fork(), shot.size, shot.pose, photo.light);
  paint_finger(random.fork(), scene, master, shot.pose, skin, photo.light, causes);
  const Camera camera = set_up_camera(random.fork(), shot, skin, photo.light, causes);
  const cv::Mat3b picture = take_picture(random.fork(), std::move(scene), camera);

  photo.jpeg = encode_jpeg(image_view(picture), cvRound(random.uniform(88, 96) - 72 * causes.compression));
  photo.image = std::move(decode(photo.jpeg, {.colour = DecodeOptions::Colour::rgb}).front().capture.image);

  FingerPose pose = shot.pose;
  const cv::Point2f half_pixel(0.5F, 0.5F);
  pose.joint = (pose.joint + half_pixel) * shot.shrink - half_pixel;
  pose.scale *= shot.shrink;
  photo.ppi = 500 * pose.scale;
  photo.fingertip = fingertip_of(pose, picture.size());
  photo.mask = cv::Mat1b(picture.size(), 0);
  const std::vector<cv::Point2f> outline = as_points(photo.fingertip.outline);
  cv::fillPoly(photo.mask, std::vector<std::vector<cv::Point>>{{outline.begin(), outline.end()}}, 255);

  const SkinMap to_skin = [&](cv::Point2f at) {
    const SurfacePoint point = pose.at(at.x, at.y);
    return cv::Point2f(point.skin_x, point.skin_y);
  };
  photo.landmarks = project(master.landmarks, to_skin, pose.in_photo(0, pose.length / 2), photo.mask);
  return photo;
}

}  // namespace ridgeq::synth
