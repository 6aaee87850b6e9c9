#pragma once

#include <vector>

#include "lab/synth/scene/lighting.hpp"
#include "lab/synth/scene/limb.hpp"

#include "lab/synth/scene/surroundings.hpp"
#include "ridgeq/lab/scenes.hpp"

namespace ridgeq::scene {

/// A description of a photo, which can be drawn through any window and at any size.
struct Scene {
  Window frame;
  std::vector<BackdropPatch> surroundings;
  std::vector<Limb> limbs;  ///< From back to front.
  std::vector<int> digits;  ///< Those of the limbs that are straight fingers or thumbs, in order across the hand.
  Lighting lighting;
  float backdrop_blur = 0;
  synth::Camera camera;  ///< Its defocus and motion are in the scene's units, so that a closer window enlarges them.
  std::uint64_t noise_seed = 0;
};

/// A shot, each about as often as a locator needs to see it.
Shot random_shot(Random& random);

/// A `careful` photo is sharp and well exposed.
Scene make_scene(Random& random, Shot shot, cv::Size size, bool careful = false);

/// Gives each fingertip a master print of its own, which is worth the time only in a picture large enough to show it.
void add_prints(Random& random, Scene& scene);

/// In RGB.
cv::Mat3b render(const Scene& scene, const Window& window);
inline cv::Mat3b render(const Scene& scene) { return render(scene, scene.frame); }

}  // namespace ridgeq::scene
