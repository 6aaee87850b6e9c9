#pragma once

#include <vector>

#include "lab/synth/scene/relief.hpp"

namespace ridgeq::scene {

/// How the hand is lit, and how its skin answers.
struct Lighting {
  float ambient = 0;  ///< With `key` and `flash`, it adds up to 1.
  float key = 0;
  float flash = 0;
  cv::Vec3f towards_key;
  Colour key_tint;
  Colour rim;  ///< Light along the outline: a window's sheen, or its red glow through the flesh.
  float gloss = 0;
  float gloss_focus = 0;
  float redness = 0;   ///< Of shaded skin, as light scatters inside it.
  float mottling = 0;  ///< Blotches of blood.
  float roughness = 0;
  float furrows = 0;      ///< The depth of the soft wrinkles that run along a finger.
  float ridge_depth = 0;  ///< Of the rings that stand in for a master's ridges.
  Relief relief;
  float side_share = 0;  ///< How much of the darker back shows along the sides.
  float contact = 0;     ///< The depth of the shadow where two limbs meet.
  float pressure = 0;    ///< How flat closed fingers press each other, so that their sides do not darken.
  float seam = 0;        ///< Its reach between closed fingers.

  cv::Point2f falloff;  ///< The gradient of the light on the hand alone, which lies nearer the lamp.
  cv::Point2f centre;   ///< Where that light is 1.
  float dapple = 0;     ///< The depth of other things' shadows on the hand.
  float dapple_size = 5;

  cv::Point2f gradient;  ///< Of the light on everything.
  float patchiness = 0;  ///< Pools of light and shade.
  float patch_size = 1;

  Colour backdrop_gain;
  cv::Point2f shadow_offset;
  float shadow_depth = 0;
  float shadow_softness = 0;
  float backdrop_contact = 0;  ///< As `contact`, for a hand that lies on the backdrop.
};

Lighting make_lighting(Random& random, const Window& frame, bool flash);

/// Lights the backdrop, and casts the limbs' shadow on it.
void light_backdrop(const Lighting& lighting, const std::vector<Limb>& limbs, const Window& window, cv::Mat3f& light);

/// Notes on `surface`, if that is not null, what the limbs' ridges need.
void paint_limbs(const Lighting& lighting, const std::vector<Limb>& limbs, const Window& window, cv::Mat3f& light,
                 Surface* surface);

/// Lays the gradient and the pools of light over the whole scene.
void vary_light(const Lighting& lighting, const Window& window, cv::Mat3f& light);

}  // namespace ridgeq::scene
