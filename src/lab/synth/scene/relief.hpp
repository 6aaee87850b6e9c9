#pragma once

// Skin scatters light too deeply for ridges to show much by their colour or shadow. They show as glints on the oily
// surface, which is why a photo's ridges are clear in one part of the finger and faint in the next.

#include "lab/synth/camera.hpp"
#include "lab/synth/scene/limb.hpp"

namespace ridgeq::scene {

/// How the ridges answer the light.
struct Relief {
  cv::Vec3f to_light;
  float slope = 0;      ///< Of a ridge's flank.
  float crest = 0;      ///< How much paler a crest is.
  float flank = 0;      ///< How much of a flank's own shading survives the scattering.
  float shine = 0;      ///< The strength of the glints,
  float spread = 0;     ///< their reach in slope,
  float oil_depth = 0;  ///< and how far down the flanks they go.
  float beading = 0;
  float focus = 0;           ///< The normal's z where the focus lies.
  float depth_of_field = 0;  ///< How fast ridges fade away from there.
  float near_joint = 0;      ///< The share of their contrast that ridges keep there.
  float patchiness = 0;      ///< Of that contrast.
  float contrast = 1;
  // These are strengths of the causes of the same names.
  float wear = 0;
  float creases = 0;
  float dirt = 0;
  std::uint64_t seed = 0;
};

Relief make_relief(Random& random, const cv::Vec3f& to_light, bool flash);

/// What paint_ridges needs to know of each pixel. It changes slowly, so it is worked out at a lower resolution.
class Surface {
 public:
  explicit Surface(cv::Size size);

  /// Notes that `limb`, lit by `light`, covers this share of a pixel.
  void note(cv::Point pixel, const Relief& relief, const Limb& limb, const Limb::Place& place, const cv::Vec3f& normal,
            float cover, float light);

  /// Adds the masters' ridges to `radiance`, which has `step` pixels for each of the surface's, of `pixel` units each.
  void paint_ridges(const Relief& relief, int step, float pixel, synth::Radiance& radiance) const;

 private:
  enum SurfaceLayer : std::uint8_t { kSkinX, kSkinY, kNormalX, kNormalY, kVisible, kGlint, kLayers };

  std::array<cv::Mat1f, kLayers> layers_;
  std::vector<const synth::Master*> masters_;  // Their skins count as stacked, one below the other.
  float skin_scale_ = 0;
};

}  // namespace ridgeq::scene
