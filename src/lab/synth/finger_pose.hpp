#pragma once

#include "core/contactless/locate/locate.hpp"
#include "lab/synth/master.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::synth {

/// What a pixel of a photo sees of the finger.
struct SurfacePoint {
  float inside;    ///< How far within the outline, in pixels at 500 ppi; negative outside.
  float along;     ///< From the joint towards the tip, likewise.
  float normal_x;  ///< The unit normal, in the photo's axes; z points at the camera.
  float normal_y;
  float normal_z;
  float skin_x;  ///< The place on the master.
  float skin_y;
};

/// A finger before a camera: a tapering cylinder, flattened on the pad, with a round end and a waist at the joint.
struct FingerPose {
  // The finger, in pixels at 500 ppi.
  float radius = 0;
  float length = 0;
  float cap = 0;    ///< The length of the round end.
  float taper = 0;  ///< The share of the radius that it gains from the end to the joint.
  float belly = 0;  ///< The share that it gains half way.
  float waist = 0;  ///< The share that it loses at the joint.
  float lean = 0;   ///< How far the tip lies off the straight line.

  // Its place.
  cv::Point2f joint;
  cv::Point2f direction{0, -1};
  float scale = 1;  ///< The photo's pixels for one at 500 ppi.
  float roll = 0;   ///< In radians, about its axis.
  float pitch = 0;  ///< In radians; positive shows more of the tip.

  /// The distance to the first joint or the second.
  [[nodiscard]] float to_a_joint(float along) const {
    return std::min(std::abs(along), std::abs(along + 0.9F * length));
  }

  /// Half the width, but for the round end.
  [[nodiscard]] float radius_at(float along) const {
    const float down = saturate(1 - along / length);
    const float from_joint = to_a_joint(along) / 45;
    const float past = saturate(-along / length);
    return radius * (1 + taper * (down - 0.6F + 0.4F * past) + belly * (4 * down * (1 - down) - 1 + 1.5F * past) -
                     waist / (1 + from_joint * from_joint));
  }

  [[nodiscard]] float axis_at(float along) const {
    const float share = std::max(along / length, 0.F);
    return lean * share * share;
  }

  [[nodiscard]] SurfacePoint at(float x, float y) const {
    const float per_pixel = 1 / scale;
    const float along = ((x - joint.x) * direction.x + (y - joint.y) * direction.y) * per_pixel;
    const float across = ((y - joint.y) * direction.x - (x - joint.x) * direction.y) * per_pixel - axis_at(along);
    const float here = radius_at(along);
    const float side = across / here;
    const float end = std::max(along - (length - cap), 0.F) / cap;
    const float out = side * side + end * end;
    const float rim = std::min(out, 1.F);
    const float depth = std::sqrt(1 - rim);
    // Near asin(r) / r, for the arc that lies behind the distance r from the axis.
    const float unrolled = 1.45F / (1 + 0.45F * std::sqrt(1.0001F - rim * (0.45F + 0.55F * rim)));
    const float flat = 0.62F + 0.37F * rim;
    const float normal_side = side * flat / std::max(out, 1.F);
    const float normal_end = end * flat / std::max(out, 1.F);
    const float rolled = roll * radius * std::sqrt(std::max(1 - 0.9F * end * end, 0.F));
    return {.inside = (1 - std::sqrt(out)) * here,
            .along = along,
            .normal_x = normal_end * direction.x - normal_side * direction.y,
            .normal_y = normal_end * direction.y + normal_side * direction.x,
            .normal_z = std::sqrt(1 - rim * flat * flat),
            .skin_x = Master::kAxis - (across * unrolled + rolled),  // A photo is the print's mirror image.
            .skin_y = Master::kJoint - along - end * cap * (unrolled - 1) -
                      pitch * radius * depth * saturate(along / length)};
  }

  [[nodiscard]] cv::Point2f in_photo(float across, float along) const {
    return joint + scale * (along * direction + (across + axis_at(along)) * cv::Point2f(-direction.y, direction.x));
  }

  /// The outline from `along` on one side, round the tip, to `along` on the other.
  [[nodiscard]] std::vector<cv::Point2f> outline(float along) const;
};

/// The shape of the master's finger, which is the same whenever it is asked for, at the origin and pointing up.
FingerPose shape_of(const Master& master);

/// The part from the joint to the tip that lies in a frame of `size`.
locate::Fingertip fingertip_of(const FingerPose& pose, cv::Size size);

}  // namespace ridgeq::synth
