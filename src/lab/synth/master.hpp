#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "lab/synth/landmark.hpp"
#include "lab/synth/noise.hpp"
#include "lab/synth/random.hpp"
#include "ridgeq/lab/synth.hpp"

namespace ridgeq::synth {

/// One point of skin.
struct Texel {
  std::uint8_t ridge;    ///< Height: about 128 + 90 on a crest and 128 - 90 in a valley.
  std::uint8_t crease;   ///< How deep a crease lies here, which decides how soon it shows.
  std::uint8_t frailty;  ///< Broad noise: where the skin wears first.
  std::uint8_t grain;    ///< Fine noise: the beads along a ridge.

  [[nodiscard]] float height() const { return (static_cast<float>(ridge) - 128) / kRidgeUnit; }
  [[nodiscard]] float roughness() const { return (static_cast<float>(grain) - 128) / kNoiseUnit; }
  /// From 0 to 1, where the causes of that name have the strength given.
  [[nodiscard]] float creased(float creases) const {
    return saturate(static_cast<float>(crease) * (2.5F / 255) - 1.5F * (1 - creases));
  }
  [[nodiscard]] float worn(float wear) const {
    return smoothstep(0, 1.6F, (static_cast<float>(frailty) - 128) / kNoiseUnit + 4.2F * wear - 1.9F);
  }

  static constexpr float kRidgeUnit = 90;
  static constexpr float kNoiseUnit = 36;
};

/// A fingertip's skin unrolled, as a scanner sees it: at 500 ppi, with the tip up.
struct Master {
  static constexpr int kWidth = 544;
  static constexpr int kHeight = 640;
  static constexpr float kAxis = kWidth / 2.F;  ///< The x of the finger's axis.
  static constexpr float kJoint = 590;          ///< The y of the first joint.

  Pattern pattern = Pattern::arch;
  float flatness = 0;  ///< Of an arch: near 1, its ridges hardly rise over the centre.
  float width = 0;     ///< Of the finger, seen from the front.
  float length = 0;    ///< From the joint to the tip, seen from the front.
  float period = 0;    ///< Of the ridges, around the centre.
  cv::Point2f centre;
  cv::Mat4b skin;         ///< Texels.
  cv::Mat1b wave;         ///< The ridges alone, in the units of Texel::ridge, without pores, scars or wrinkles.
  cv::Mat1f orientation;  ///< Of the ridges at half size, in radians from +x towards +y, which points down.
  std::vector<Landmark> landmarks;
};

/// Without `pattern`, the classes come about as often as in people, but the two arches 5 % of the time each.
Master make_master(Random random, std::optional<Pattern> pattern = {}, float flatness = 0);

/// The same finger, older or harder worked: `age`, from 0 to 1, hatches it with deep creases.
Master aged(Random random, Master master, float age);

}  // namespace ridgeq::synth
