#include "lab/synth/scene/scene.hpp"

#include "lab/synth/scene/hand.hpp"
#include "lab/synth/scene/pad.hpp"

namespace ridgeq::scene {
namespace {

using Thumb = Pose::Thumb;

/// Where the hand lies in the picture.
struct SceneFraming {
  cv::Point2f anchor;  ///< A point of the scene,
  cv::Point2f pixel;   ///< and where it shows.
  cv::Point2f up;      ///< A direction in the scene,
  float bearing = 0;   ///< and its angle in the picture.
  float scale = 1;     ///< Pixels in one unit.
};

Window window_of(Random& random, const SceneFraming& framing, cv::Size size) {
  const cv::Point2f side = quarter_turn(framing.up) * random.sign();  // Left hands and right.
  const cv::Point2f shown = heading(framing.bearing);
  Window window{{},
                (framing.up * shown.x - side * shown.y) / framing.scale,
                (framing.up * shown.y + side * shown.x) / framing.scale,
                size};
  window.origin = framing.anchor - window.to_scene(framing.pixel);
  return window;
}

/// One of the picture's four directions, with the picture's extent along and across it.
struct ShotShare {
  float bearing;
  float along;
  float across;
  cv::Point2f centre;

  ShotShare(Random& random, cv::Size2f size, float lengthwise_share) : centre(size.width / 2, size.height / 2) {
    const bool vertical = random.chance(lengthwise_share) == (size.height >= size.width);
    bearing = (vertical ? kPi / 2 : 0) + (random.chance(0.5F) ? kPi : 0);
    along = vertical ? size.height : size.width;
    across = vertical ? size.width : size.height;
  }

  /// `depth` pixels in from the edge where the hand enters, and `aside` from the middle.
  [[nodiscard]] cv::Point2f pixel(float depth, float aside) const {
    return centre + heading(bearing) * (depth - along / 2) + quarter_turn(heading(bearing)) * aside;
  }
};

float typical_side(cv::Size size) { return std::sqrt(static_cast<float>(size.area())); }

SceneFraming frame_freely(Random& random, cv::Size size, cv::Point2f anchor, float width_share, float stray) {
  const cv::Point2f place{0.5F + random.within(stray), 0.5F + random.within(stray)};
  return {anchor,
          {place.x * size.width, place.y * size.height},
          {0, -1},
          random.within(kPi),
          width_share * typical_side(size)};
}

SceneFraming frame_four(Random& random, cv::Size size, const DrawnHand& hand) {
  const ShotShare entry(random, size, 0.3F);
  const Limb& middle = hand.limbs[hand.digits[hand.digits.size() - 3]];
  const Limb& ring = hand.limbs[hand.digits[hand.digits.size() - 2]];
  const float shown = random.uniform(2.3F, 5.4F);
  const float scale = std::min(random.uniform(0.33F, 1.03F) * entry.along / shown, entry.across / 4.1F);
  const float aside = random.within(0.35F) * (entry.across - 3.8F * scale);
  const float tilt = random.normal(0, (random.chance(0.2F) ? 25 : 8) * kDegree);
  const cv::Point2f anchor = (middle.point(shown / 2, 0) + ring.point(shown / 2 - 0.3F, 0)) / 2;
  return {anchor, entry.pixel(shown * scale / 2, aside), -middle.axis, entry.bearing + tilt, scale};
}

SceneFraming frame_crop(Random& random, cv::Size size, const Limb& finger) {
  const ShotShare entry(random, size, 0.92F);
  const float scale = std::min(random.uniform(0.72F, 1.12F) * entry.along / finger.joint,
                               random.uniform(0.85F, 1.08F) * entry.across / finger.width());
  const float headroom = random.chance(0.7F) ? random.uniform(-0.04F, 0.1F) : random.uniform(-0.2F, 0.35F);
  const float aside = random.within(0.3F) * std::max(0.1F * scale, entry.across - finger.width() * scale);
  return {finger.point(finger.joint / 2, 0), entry.pixel(entry.along - (headroom + finger.joint / 2) * scale, aside),
          -finger.axis, entry.bearing + random.normal(0, 9 * kDegree), scale};
}

/// With the pad near an edge of the picture, and the finger running along that edge or out through it.
SceneFraming frame_cut_off(Random& random, cv::Size size, const Limb& finger) {
  const ShotShare entry(random, size, 0.5F);
  const float scale = random.log_uniform(0.15F, 0.65F) * typical_side(size);
  const float turn = random.chance(0.5F) ? random.sign() * kPi / 2 : 0;
  const cv::Point2f place{entry.along - random.uniform(-0.18F, 0.35F) * scale, random.within(0.25F) * entry.across};
  return {finger.point(finger.joint / 2, 0), entry.pixel(place.x, place.y), -finger.axis,
          entry.bearing + turn + random.normal(0, 12 * kDegree), scale};
}

Pose pose_for(Random& random, Shot shot) {
  Pose pose;
  pose.thumb = static_cast<Thumb>(random.integer(0, 2));
  pose.spread = random.chance(0.5F) ? random.uniform(2, 17) * kDegree : 0;
  switch (shot) {
    case Shot::four_fingers:
      pose.spread = random.chance(0.15F) ? random.uniform(0.5F, 7) * kDegree : 0;
      if (pose.thumb == Thumb::tucked) pose.thumb = Thumb::hidden;
      break;
    case Shot::crop:
      if (random.chance(0.25F)) break;
      [[fallthrough]];
    case Shot::one_finger:
      pose.straight = {};
      pose.spread = random.uniform(1, 14) * kDegree;
      if (random.chance(0.25F)) {
        pose.thumb = Thumb::out;
      } else {
        pose.straight[random.chance(0.4F) ? 0 : random.integer(0, 3)] = true;
        if (pose.thumb == Thumb::out && random.chance(0.6F)) pose.thumb = Thumb::tucked;
      }
      break;
    case Shot::some_fingers:
      pose.straight = {random.chance(0.85F), true, random.chance(0.45F), random.chance(0.35F)};
      break;
    case Shot::hand:
      if (random.chance(0.8F)) pose.thumb = Thumb::out;
      if (random.chance(0.4F)) pose.spread = random.uniform(2, 17) * kDegree;
      break;
    case Shot::nails:
    case Shot::no_finger:
      pose = {{}, random.chance(0.5F) ? Thumb::tucked : Thumb::hidden, 0.05F};
      break;
  }
  return pose;
}

SceneFraming framing_for(Random& random, Shot shot, cv::Size size, const DrawnHand& hand) {
  if (shot == Shot::no_finger) {
    const cv::Point2f anchor{random.within(2), random.uniform(-3, 4)};
    return frame_freely(random, size, anchor, random.log_uniform(0.06F, 0.6F), 0.3F);
  }
  if (shot == Shot::four_fingers) return frame_four(random, size, hand);
  if (shot == Shot::hand) return frame_freely(random, size, {-0.5F, -0.5F}, random.log_uniform(0.048F, 0.15F), 0.17F);
  const int last = static_cast<int>(hand.digits.size()) - 1;
  const Limb& finger =
      hand.limbs[hand.digits[shot == Shot::one_finger ? last : random.integer(std::min(1, last), last)]];
  if (shot == Shot::crop) return frame_crop(random, size, finger);
  if (shot == Shot::one_finger && random.chance(0.13F)) return frame_cut_off(random, size, finger);
  const float share = random.log_uniform(0.055F, shot == Shot::one_finger ? 0.5F : 0.28F);
  return frame_freely(random, size, finger.point(finger.joint * 0.6F, 0), share, share > 0.25F ? 0.17F : 0.3F);
}

/// Two thumbs side by side, as enrolment asks for after the fingers of each hand.
DrawnHand make_two_thumbs(Random& random, const Person& person) {
  DrawnHand pair;
  const float gap = random.uniform(0.55F, 1.1F);
  for (const float side : {-1.F, 1.F}) {
    Limb fist = make_flesh(random, person, 30, 1.6F, 4);
    root(fist, 0, {side * (gap + 1), random.uniform(-1.8F, -0.8F)}, -side * 0.3F);
    Limb thumb = make_thumb(random, person);
    const cv::Point2f pad{side * gap, random.uniform(-3.3F, -2.8F)};
    root(thumb, 1, pad, -side * random.uniform(0.05F, 0.35F));
    pair.limbs.insert(pair.limbs.begin(), fist);
    pair.limbs.push_back(thumb);
  }
  pair.digits = {2, 3};
  return pair;
}

/// Round things in front of the backdrop and lit as the hand is: fruit, cups, faces, toes.
void add_round_things(Random& random, const Person& person, Scene& scene) {
  for (int count = random.integer(1, 5); count > 0; --count) {
    const float radius = scene.frame.extent() * random.log_uniform(0.025F, scene.limbs.empty() ? 0.4F : 0.15F);
    const bool like_skin = random.chance(0.5F);
    const float length = 2 * radius * random.uniform(1, like_skin ? 1.45F : 3);
    Limb thing = make_flesh(random, person, length, radius, radius * random.uniform(0.7F, 1.2F));
    if (!like_skin) thing.colour = thing.side = random_tint(random, 1.2F).mul({0.2F, 0.25F, 0.25F});
    thing.flushed = thing.colour * 0.6F;
    thing.role = Limb::Role::lookalike;
    thing.joint = length;
    thing.squareness = random.uniform();
    const cv::Point2f pixel{random.uniform(0, scene.frame.size.width), random.uniform(0, scene.frame.size.height)};
    root(thing, length / 2, scene.frame.to_scene(pixel), random.within(kPi));
    scene.limbs.insert(scene.limbs.begin(), thing);
    for (int& index : scene.digits) ++index;
  }
}

/// Exposed for `skin`, well or badly. A `careful` one is in focus and well exposed.
synth::Camera any_camera(Random& random, const Colour& skin, bool careful) {
  synth::Camera camera;
  camera.defocus = !careful && random.chance(0.25F) ? random.log_uniform(0.012F, 0.085F) : 0.002F;
  if (!careful && random.chance(0.08F)) {
    camera.motion = heading(random.within(kPi));
    camera.motion *= random.uniform(0.05F, 0.3F);
  }

  const float kind = careful ? 1 : random.uniform();
  const float level = kind < 0.14F   ? random.log_uniform(0.012F, 0.1F)
                      : kind < 0.32F ? random.log_uniform(0.6F, 1.7F)
                                     : random.uniform(0.12F, 0.6F);
  // Automatic white balance takes some of the skin's own colour for the light's, and now and then the wrong lamp's.
  const Colour neutral = mix(skin, Colour::all(luminance(skin)), random.chance(0.3F) ? random.uniform(0, 0.8F) : 0);
  const Colour balance(neutral[0] / skin[0], neutral[1] / skin[1], neutral[2] / skin[2]);
  const float blueness = !careful && random.chance(0.12F) ? random.uniform(-0.6F, 1.2F) : 0;
  const Colour cast = random_tint(random, random.chance(0.3F) ? 0.4F : 0.15F)
                          .mul({std::exp(-0.7F * blueness), 1, std::exp(0.7F * blueness)});
  camera.exposure = balance.mul(cast).mul({1, random.uniform(0.9F, 1.1F), 1}) * (level / luminance(skin));
  camera.haze = level * random.log_uniform(0.002F, 0.1F);

  camera.saturation = !careful && random.chance(0.1F) ? 0 : random.uniform(0.65F, 1.35F);
  camera.lift = random.uniform(0.75F, 1.35F);
  camera.shoulder = 2.2F * saturate(random.uniform(-0.2F, 1.5F));
  camera.sharpening = random.chance(0.35F) ? random.uniform(0.1F, 0.8F) : 0;
  camera.detail = random.uniform(1, 1.7F);
  camera.noise = random.log_uniform(0.25F, careful ? 1.5F : 3);
  camera.denoising = random.log_uniform(0.1F, 2.5F);
  return camera;
}

/// Leaves one fingertip on a plain ground, as another program or a scanner's own lamp does.
void cut_out(Random& random, Scene& scene) {
  Limb finger = scene.limbs[scene.digits.back()];
  cut_short(random, finger);
  scene.limbs = {finger};
  scene.digits = {0};
  scene.surroundings.resize(1);
  scene.surroundings[0].material = {};
  scene.surroundings[0].material.first = Colour::all(finger.fade > 0 || random.chance(0.6F) ? 0.002F : 20);
  scene.lighting.shadow_depth = scene.lighting.backdrop_contact = 0;
  if (random.chance(0.3F)) scene.camera.saturation = 0;
}

/// Leaves only the backdrop, or skin so near the lens that it is a blur.
void remove_hand(Random& random, const Person& person, Scene& scene) {
  scene.limbs.clear();
  scene.digits.clear();
  if (random.chance(0.8F)) {
    // With no hand to focus on and expose for, the camera takes the backdrop.
    scene.backdrop_blur = 0;
    scene.lighting.backdrop_gain = random_tint(random, 0.2F);
    if (random.chance(0.6F)) scene.camera.defocus = 0;
    return;
  }
  const float extent = scene.frame.pixel() * typical_side(scene.frame.size);
  const float radius = extent * random.uniform(0.45F, 1);
  Limb cover = make_flesh(random, person, 9 * extent, radius, radius);
  const cv::Point2f offset{random.within(0.3F), random.within(0.3F)};
  root(cover, extent * random.uniform(0.8F, 2), scene.frame.centre() + offset * extent, random.within(kPi));
  cover.colour = mix(cover.colour, {0.5F, 0.03F, 0.02F}, random.uniform(0, 0.9F));
  scene.limbs.push_back(cover);
  scene.camera.defocus = extent * random.uniform(0.02F, 0.08F);
}

}  // namespace

Shot random_shot(Random& random) {
  const float draw = random.uniform();
  if (draw < 0.26F) return Shot::four_fingers;
  if (draw < 0.49F) return Shot::one_finger;
  if (draw < 0.57F) return Shot::crop;
  if (draw < 0.64F) return Shot::some_fingers;
  if (draw < 0.76F) return Shot::hand;
  return draw < 0.88F ? Shot::nails : Shot::no_finger;
}

Scene make_scene(Random& random, Shot shot, cv::Size size, bool careful) {
  const Person person = make_person(random);
  const bool from_behind = shot == Shot::nails;
  if (from_behind)
    shot = std::array{Shot::four_fingers, Shot::hand,         Shot::one_finger,
                      Shot::some_fingers, Shot::four_fingers, Shot::hand}[random.integer(0, 5)];
  Pose pose = pose_for(random, shot);
  pose.from_behind = from_behind;
  const bool two_thumbs = !from_behind && shot == Shot::some_fingers && random.chance(0.15F);
  DrawnHand hand = two_thumbs ? make_two_thumbs(random, person) : make_hand(random, person, pose);
  Scene scene;
  scene.frame = window_of(random, framing_for(random, shot, size, hand), size);
  scene.limbs = std::move(hand.limbs);
  scene.digits = std::move(hand.digits);
  const bool crowded = random.chance(shot == Shot::no_finger ? 0.45F : 0.18F);
  scene.surroundings = make_surroundings(random, scene.frame, person.skin.pad, crowded);
  const bool flash = random.chance(0.45F);
  scene.lighting = make_lighting(random, scene.frame, flash);
  if (random.chance(0.5F)) scene.backdrop_blur = scene.frame.extent() * random.log_uniform(0.002F, 0.025F);
  scene.camera = any_camera(random, person.skin.pad, careful);
  scene.noise_seed = random.bits();
  if (shot == Shot::no_finger && random.chance(0.65F)) remove_hand(random, person, scene);
  if (shot == Shot::one_finger && !careful && random.chance(0.05F)) {
    cut_out(random, scene);
  } else if (random.chance(shot == Shot::no_finger ? 0.35F : 0.08F)) {
    add_round_things(random, person, scene);
  }
  return scene;
}

void add_prints(Random& random, Scene& scene) {
  for (const int digit : scene.digits) {
    if (scene.limbs[digit].role != Limb::Role::fingertip) continue;
    const synth::Master master = synth::make_master(random.fork());
    const float age = random.uniform();
    wrap_skin(scene.limbs[digit], aged(random.fork(), master, age * age * age));
  }
}

}  // namespace ridgeq::scene
