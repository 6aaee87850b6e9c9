// A scene of one finger, whose faults have given strengths.

#include "lab/synth/photo.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/scene/anatomy.hpp"
#include "lab/synth/scene/pad.hpp"
#include "lab/synth/scene/scene.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::synth {
namespace {

using scene::Limb;
using scene::Window;

constexpr float kPixelsInUnit = 320;  // At 500 ppi.
/// Ridges would alias if they were painted smaller, so a more distant finger is painted at this scale and shrunk.
constexpr float kLeastPaintedScale = 0.75F;

/// The master's finger, which has the same shape whenever it is asked for, with its tip up and at the origin.
Limb finger_of(const Master& master, const Skin& skin) {
  Random random(std::bit_cast<std::uint32_t>(master.width), {std::bit_cast<std::uint32_t>(master.period)});
  const scene::Person person = scene::make_person(random, skin);
  Limb finger = make_finger(random, person, master.width / kPixelsInUnit, 6, 0.3F);
  finger.fade = 0;
  finger.axis = {0, 1};
  wrap_skin(finger, master);
  return finger;
}

/// From the joint on one side, round the tip, to the joint on the other.
std::vector<cv::Point2f> outline_of(const Limb& finger, const Window& frame) {
  constexpr int kSteps = 40;
  std::vector<cv::Point2f> outline;
  for (int step = -kSteps; step <= kSteps; ++step) {
    const float along = finger.joint * static_cast<float>(step * step) / (kSteps * kSteps);
    float across = 0;
    for (float stride = finger.width() / 2; stride > 1e-3F; stride /= 2) {
      const float further = across + std::copysign(stride, static_cast<float>(step));
      if (finger.place(finger.point(along, further)).distance < 0) across = further;
    }
    outline.push_back(frame.to_pixel(finger.point(along, across)));
  }
  return outline;
}

/// How far the fingertip, which lies in `box`, moves to be up to 60 % over the frame's top, left or right edge.
cv::Point2f push_out(Random& random, cv::Rect2f box, cv::Size size, float cut_off) {
  const float to_edge = std::min(1.F, cut_off / 0.2F);
  const float beyond = 0.6F * std::max(0.F, cut_off - 0.2F) / 0.8F;
  const float edge = random.uniform();
  if (edge < 0.5F) return {0, -to_edge * box.y - beyond * box.height};
  if (edge < 0.75F) return {-to_edge * box.x - beyond * box.width, 0};
  return {to_edge * (static_cast<float>(size.width) - box.br().x) + beyond * box.width, 0};
}

/// The frame as it is painted, at `scale` times 500 ppi. The photo is `shrink` times as large.
Window frame_of(Random random, const Limb& finger, const PhotoOptions& options, float scale, float shrink) {
  const bool wide = options.framing == Framing::wide;
  const cv::Point2f right = heading(random.normal(0, wide ? 9 : 5) * kDegree) / (kPixelsInUnit * scale);
  Window frame{{}, right, scene::quarter_turn(right), {}};
  const cv::Rect box = cv::boundingRect(outline_of(finger, frame));
  const int margin = cvRound(20 * scale);
  frame.size = box.size() + cv::Size(2 * margin, 2 * margin);
  cv::Point2f corner = cv::Point(margin, margin);
  if (wide) {
    // The frame keeps its pixels as the finger recedes, until painting it would take too long.
    const float grown = std::min(1 / shrink, 2.F);
    frame.size = {cvRound(840 * grown), cvRound(1120 * grown)};
    const cv::Point2f spare = cv::Point(frame.size - box.size());
    corner = {spare.x * random.uniform(0.3F, 0.7F), spare.y * random.uniform(0.35F, 0.65F)};
  }
  corner += push_out(random, {corner, cv::Size2f(box.size())}, frame.size, options.causes.cut_off);
  frame.origin = frame.to_scene(cv::Point2f(box.tl()) - corner);
  return frame;
}

/// Even light and a dim backdrop, so that the causes alone spoil the photo.
scene::Lighting light_up(Random random, const Window& frame, Light light, const PhotoCauses& causes) {
  scene::Lighting lighting = scene::make_lighting(random, frame, light == Light::flash);
  lighting.falloff /= 3;
  lighting.gradient /= 3;
  lighting.rim /= 3;
  lighting.roughness /= 3;
  lighting.gloss = lighting.gloss / 3 + 0.5F * causes.glare * causes.glare;
  lighting.gloss_focus = mix(lighting.gloss_focus, 1, causes.glare);
  lighting.dapple = 0.75F * causes.shadow * causes.shadow;
  lighting.dapple_size = 1.5F;
  lighting.furrows *= 0.3F + causes.creases;
  lighting.backdrop_gain /= std::max(1.F, 1.5F * scene::luminance(lighting.backdrop_gain));
  lighting.relief.contrast = std::exp2(-3.8F * causes.low_contrast * std::sqrt(causes.low_contrast));
  lighting.relief.wear = 0.2F + 0.66F * causes.wear;
  lighting.relief.creases = 0.15F + 0.85F * causes.creases;
  lighting.relief.dirt = causes.dirt;
  return lighting;
}

/// `scale` is the painting's resolution over 500 ppi.
Camera set_up_camera(Random random, float scale, const Skin& skin, Light light, const PhotoCauses& causes) {
  const auto steeply = [](float cause, float linear, float cubic) { return cause * (linear + cubic * cause * cause); };
  // It is gentle until the ridges go, at about 0.8, and then goes on to a finger that is all a smear.
  const float defocus = causes.blur * (2 + 1.2F * causes.blur) + 9 * std::pow(causes.blur, 12.F);
  Camera camera;
  camera.defocus = std::hypot(random.uniform(0.4F, 0.8F) / scale, defocus) / kPixelsInUnit;
  camera.motion = steeply(causes.motion, 6, 22) / kPixelsInUnit * heading(random.within(kPi));

  // Metering makes up for part of a darker skin, at the price of noise.
  const float metering = std::pow(0.5F / skin.pad[1], random.uniform(0.25F, 0.65F));
  // Pale skin would wash out sooner than dark.
  const float overexposure = (3.2F - 0.8F * std::log2(skin.paleness())) * std::pow(causes.glare, 1.3F);
  const float stops = random.uniform(-0.75F, -0.05F) - 5.6F * std::pow(causes.darkness, 1.3F) + overexposure;
  const float warmth = random.normal(0, light == Light::flash ? 0.06F : 0.1F);
  camera.exposure = metering * std::exp2(stops) * cv::Vec3f(1 + warmth / 2, 1 + random.within(0.03F), 1 - warmth);

  camera.noise =
      (random.uniform(0.5F, 1.1F) + steeply(causes.noise, 2, 5) + causes.darkness) * std::sqrt(std::sqrt(metering));
  camera.denoising = random.log_uniform(0.4F, light == Light::flash ? 3.5F : 6) + steeply(causes.darkness, 0, 6);
  camera.sharpening = random.uniform(0, 1);
  camera.detail = random.log_uniform(1.2F, 2.4F);
  // Denoising that follows contours leaves streaks, which can pass for faint ridges in a photo that has none.
  camera.grain = {0.5F, random.log_uniform(0.5F, 1.8F)};
  if (random.chance(0.4F)) std::swap(camera.grain.width, camera.grain.height);
  return camera;
}

void add_neighbours(Random random, std::vector<Limb>& limbs) {
  for (const int side : {0, 1}) {
    Limb neighbour = limbs.back();
    neighbour.tip +=
        cv::Point2f{(side == 0 ? 1.F : -1.F) * neighbour.width() * random.uniform(0.9F, 1.1F), random.within(0.8F)};
    limbs.back().neighbour_from[side] = neighbour.tip.y;
    limbs.insert(limbs.begin(), neighbour);
  }
}

locate::Fingertip fingertip_of(const Limb& finger, const Window& frame) {
  locate::Fingertip fingertip;
  fingertip.tip = as_vector(frame.to_pixel(finger.point(0, 0)));
  const Vector axis = fingertip.tip - as_vector(frame.to_pixel(finger.point(finger.joint, 0)));
  fingertip.length = length(axis);
  fingertip.direction = axis / fingertip.length;
  fingertip.width = finger.width() / frame.pixel();
  for (const cv::Point2f point : outline_of(finger, frame)) {
    fingertip.outline.push_back({std::clamp(point.x, 0.F, static_cast<float>(frame.size.width - 1)),
                                 std::clamp(point.y, 0.F, static_cast<float>(frame.size.height - 1))});
  }
  return fingertip;
}

}  // namespace

Photo take_photo(Random random, const Master& master, const Skin& skin, const PhotoOptions& options) {
  const PhotoCauses& causes = options.causes;
  Photo photo;
  const bool flash = random.chance(0.65F);
  photo.light = options.light.value_or(flash ? Light::flash : Light::ambient);

  Limb finger = finger_of(master, skin);
  finger.roll = random.sign() * 70 * kDegree * causes.roll;
  finger.roll += random.normal(0, 4 * kDegree);
  finger.pitch = random.normal(0, 7 * kDegree);
  const float near = random.log_uniform(0.72F, options.framing == Framing::wide ? 1.4F : 1.15F);
  const float scale = near * std::exp2(-2.8F * causes.distance * std::sqrt(causes.distance));
  const float painted = std::max(scale, kLeastPaintedScale);

  scene::Scene scene;
  scene.limbs = {finger};
  if (const Random own = random.fork(); options.among_others) add_neighbours(own, scene.limbs);
  scene.frame = frame_of(random.fork(), finger, options, painted, scale / painted);
  scene.lighting = light_up(random.fork(), scene.frame, photo.light, causes);
  scene.camera = set_up_camera(random.fork(), painted, skin, photo.light, causes);
  scene.camera.scale = scale / painted;
  scene.noise_seed = random.bits();
  scene.backdrop_blur = random.uniform(0.01F, 0.03F);
  Random backdrop = random.fork();
  scene.surroundings = {scene::make_backdrop(backdrop, scene.frame, skin.back / 2)};

  const cv::Mat3b picture = render(scene);
  photo.jpeg = encode_jpeg(image_view(picture), cvRound(random.uniform(88, 96) - 72 * causes.compression));
  photo.image = std::move(decode(photo.jpeg, {.colour = DecodeOptions::Colour::rgb}).front().capture.image);

  const Window frame = scene.frame.through(Affine::rescaling(painted / scale, painted / scale), picture.size());
  photo.ppi = 500 * scale;
  photo.fingertip = fingertip_of(finger, frame);
  photo.mask = cv::Mat1b(picture.size(), 0);
  const std::vector<cv::Point2f> outline = as_points(photo.fingertip.outline);
  cv::fillPoly(photo.mask, std::vector<std::vector<cv::Point>>{{outline.begin(), outline.end()}}, 255);
  photo.to_skin = [finger, frame](cv::Point2f at) { return on_master(finger, finger.place(frame.to_scene(at))); };
  photo.landmarks =
      project(master.landmarks, photo.to_skin, frame.to_pixel(finger.point(finger.joint / 2, 0)), photo.mask);
  return photo;
}

}  // namespace ridgeq::synth
