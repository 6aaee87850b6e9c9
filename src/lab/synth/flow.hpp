#pragma once

#include "lab/synth/master.hpp"

namespace ridgeq::synth {

/// Which way the ridges of a master run, and how far apart. The maps are at half size.
struct Flow {
  cv::Mat1f orientation;  ///< In radians from +x towards +y, from 0 to pi.
  cv::Mat1f period;       ///< In the maps' own pixels.
  cv::Point2f centre;     ///< Of the pattern, in the master's pixels.
  std::vector<Landmark> singular_points;
};

/// For a master whose pattern, width, length and period are set.
Flow make_flow(Random random, const Master& master);

}  // namespace ridgeq::synth
