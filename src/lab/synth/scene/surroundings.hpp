#pragma once

#include <vector>

#include "lab/synth/scene/texture.hpp"
#include "lab/synth/scene/window.hpp"

namespace ridgeq::scene {

/// Two colours mixed by a pattern.
struct Material {
  enum class Figuring { plain, cloudy, blotched, wood, striped, tiled, woven, veined, pebbled };

  Figuring pattern = Figuring::plain;
  Colour first;
  Colour second;
  cv::Point2f frequency;  ///< Along and across.
  cv::Point2f grain;      ///< Its own place in the textures.
  float bias = 0;
  float roughness = 0;  ///< The depth of a fine speckle.
  float speckle_frequency = 0;
};

/// A flat thing behind the hand: a wall, a sheet, a screen, a key, a cable.
struct BackdropPatch {
  cv::Point2f centre;
  cv::Point2f axis;
  cv::Point2f reach;
  float corner = 0;    ///< The radius of its corners.
  float hollow = 0;    ///< Above 0, only a rim this thick is drawn.
  float wobble = 0;    ///< How far its outline wanders.
  float softness = 0;  ///< Of its outline.
  float taper = 0;     ///< How much narrower one end is.
  float curve = 0;
  float bulge = 0;  ///< How much it darkens towards its sides, as a round thing does.
  Material material;
};

/// One patch that fills `frame`. It may be coloured like `skin`.
BackdropPatch make_backdrop(Random& random, const Window& frame, const Colour& skin);

/// Patches from back to front that fill `frame`. Some are coloured like `skin`. A `crowded` one has many small things.
std::vector<BackdropPatch> make_surroundings(Random& random, const Window& frame, const Colour& skin, bool crowded);

cv::Mat3f paint_surroundings(const std::vector<BackdropPatch>& patches, const Window& window);

}  // namespace ridgeq::scene
