#pragma once

#include <array>
#include <memory>
#include <vector>

#include "lab/synth/master.hpp"
#include "lab/synth/scene/texture.hpp"
#include "lab/synth/scene/window.hpp"

namespace ridgeq::scene {

// Lengths in a scene are in widths of an ordinary fingertip, about 16 mm. On a limb, `along` runs from its tip to its
// foot, and `across` is measured from its middle line.

struct Crease {
  float along = 0;
  float slant = 0;
  float curve = 0;
  float width = 0;
  float depth = 0;
  float middle = 0;  ///< It fades out `reach` to either side of here.
  float reach = 0;
};

/// A nail seen from the back or the side.
struct Nail {
  cv::Point2f centre;  ///< Along and across.
  cv::Point2f reach;   ///< Zero for none.
  Colour colour;
  float groove = 0.7F;  ///< The darkness of the fold around it.
  float ends = 0.35F;   ///< How much paler its lunula and its free edge are.
  float sheen = 0;      ///< The strength of the streak of light along it,
  float sheen_at = 0;   ///< and its place across, from -1 to 1.
};

/// A rounded, tapering body: a finger, a palm, a forearm, or a thing that only looks like one.
struct Limb {
  enum class Role { fingertip, nail_side, lookalike, other };

  struct Section {
    float radius = 0;
    float shift = 0;  ///< Of the middle line from the axis.
    float slope = 0;  ///< Of the surface along the limb.
    float flush = 0;  ///< The share of `flushed` in the colour.
  };

  /// Where a point lies on the limb.
  struct Place {
    Section section;
    float along = 0;
    float across = 0;
    cv::Point2f outward;  ///< Along and across; of length 0 on the middle line and 1 on the outline.
    float rim = 0;        ///< That length.
    float distance = 0;   ///< Outside the outline, roughly.
  };

  static constexpr int kSections = 48;

  Role role = Role::other;
  cv::Point2f tip;
  cv::Point2f axis;  ///< From the tip towards the foot.
  float length = 0;
  float joint = 0;  ///< From the tip.
  std::array<Section, kSections + 1> sections;
  float cap = 0.5F;  ///< The length of the rounded end.
  float foot_cap = 0.5F;
  float squareness = 0;  ///< Of the ends: 0 for an ellipse.
  float fade = 0;        ///< The length over which the foot blends into what is under it.
  float flatness = 0;    ///< 0 for a round section.

  Colour colour;
  Colour flushed;
  Colour side;
  Colour crease_colour;
  float exposure = 1;  ///< At the tip; it returns to 1 towards the foot.
  Colour stain;        ///< Of ink, dirt or henna; black for none.
  std::vector<Crease> creases;
  Nail nail;
  std::array<float, 2> neighbour_from{99, 99};  ///< Where a finger starts to lie against either side, and shades it.
  float contact_reach = 0.1F;                   ///< Of its shadow on what it lies upon.
  cv::Point2f grain;                            ///< Its own place in the textures.

  std::shared_ptr<const synth::Master> master;  ///< Of a finger's ridges. Without one, plain rings stand in.
  float skin_scale = 0;                         ///< The master's pixels in one unit.
  float roll = 0;                               ///< In radians, about its axis.
  float narrowing = 1;                          ///< What that leaves of its width.
  float pitch = 0;                              ///< In radians; positive shows more of the tip.

  /// Fills the sections from `shape(along)`.
  template <typename Shape>
  void carve(const Shape& shape) {
    for (int i = 0; i <= kSections; ++i) sections[i] = shape(length * i / kSections);
  }

  [[nodiscard]] Section section(float along) const {
    const float at = std::clamp(along / length * kSections, 0.F, kSections - 0.001F);
    const int index = static_cast<int>(at);
    const float share = at - static_cast<float>(index);
    const Section& a = sections[index];
    const Section& b = sections[index + 1];
    return {mix(a.radius, b.radius, share), mix(a.shift, b.shift, share), mix(a.slope, b.slope, share),
            mix(a.flush, b.flush, share)};
  }

  [[nodiscard]] Place place(float along, float from_axis) const {
    const Section here = section(along);
    const float across = from_axis - here.shift;
    const float end = std::min(along / cap - 1, 0.F) + std::max((along - length) / foot_cap + 1, 0.F);
    const float side_share = across / here.radius;
    float rim = std::abs(side_share);
    float scale = here.radius;
    if (end != 0) {
      const float a = end * end;
      const float b = side_share * side_share;
      rim = std::sqrt(mix(a + b, std::sqrt(a * a + b * b), squareness));
      scale = mix(scale, end < 0 ? cap : foot_cap, a / (a + b + 1e-9F));
    }
    return {here, along, across, {end, side_share}, rim, (rim - 1) * scale};
  }

  [[nodiscard]] Place place(cv::Point2f point) const {
    return place((point - tip).dot(axis), (point - tip).dot(quarter_turn(axis)));
  }

  [[nodiscard]] cv::Point2f point(float along, float across) const {
    return tip + axis * along + quarter_turn(axis) * (across + section(along).shift);
  }

  [[nodiscard]] float opacity(float along) const { return fade > 0 ? smoothstep(length, length - fade, along) : 1; }

  /// Across the pad, where a fingertip's width is measured.
  [[nodiscard]] float width() const { return 2 * section(0.6F * joint).radius; }

  /// Calls `visit(x, y, place)` for the pixels within `margin` of the limb, moved by `offset`.
  template <typename Visit>
  void scan(const Window& window, cv::Point2f offset, float margin, const Visit& visit) const {
    float reach = 0;
    for (const Section& each : sections) reach = std::max(reach, each.radius + std::abs(each.shift));
    window.scan(tip + offset + axis * (length / 2), axis, {length / 2 + margin, reach + margin},
                [&](int x, int y, float along, float across) {
                  const Place here = place(along + length / 2, across);
                  if (here.distance < margin) visit(x, y, here);
                });
  }
};

}  // namespace ridgeq::scene
