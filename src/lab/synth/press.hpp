#pragma once

#include "lab/synth/master.hpp"
#include "lab/synth/scanner.hpp"

namespace ridgeq::synth {

/// The side of the cells on which a press's smooth fields are worked out.
inline constexpr int kCell = 4;

/// Where a finger lies on a sensor, and how its skin is stretched.
struct Placement {
  cv::Point2f middle;   ///< Of the contact, on the sensor.
  cv::Point2f on_skin;  ///< The same point, on the master.
  cv::Matx22f upright;  ///< From the sensor's axes to the master's.
  cv::Point2f reach;    ///< Half the contact's width and height, on the master.
  float squareness = 0;
  float egg = 0;  ///< How much narrower the contact is towards the tip.

  // The middle sticks to the glass while the rest of the finger moves on (Cappelli, Maio and Maltoni's model).
  cv::Point2f drag;
  float twist = 0;

  struct Ripple {
    cv::Point2f frequency;
    float phase = 0;
    cv::Point2f shift;
  };
  std::array<Ripple, 3> ripples;

  [[nodiscard]] cv::Point2f to_skin(cv::Point2f pixel) const;
  /// 1 in the middle of the contact, 0 at its edge, and negative beyond.
  [[nodiscard]] float pressure(cv::Point2f pixel) const;
};

Placement place_finger(Random random, const Master& master, const Scanner& scanner, const PrintCauses& causes);

/// What a finger leaves on the sensor, pixel by pixel.
struct Impression {
  cv::Mat1f contact;  ///< From 0 to 1.
  cv::Mat1f near;     ///< From 0 to 1: the finger as a whole, with a soft edge.
  cv::Mat1f ridges;   ///< The skin's own height.
  cv::Mat1b mask;     ///< 255 where the finger touches.
  cv::Mat2f cells;    ///< For each cell's centre, its place on the master.
};

Impression press(Random random, const Master& master, const Placement& placement, const Scanner& scanner,
                 const PrintCauses& causes);

}  // namespace ridgeq::synth
