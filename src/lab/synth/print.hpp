#pragma once

#include "lab/synth/press.hpp"

namespace ridgeq::synth {

struct PrintOptions {
  PrintCauses causes;
  const Master* earlier = nullptr;  ///< Whose residue shows; otherwise the same finger's.
  float drops = 0;                  ///< Of sweat or water, from 0 to 1. They touch the sensor whatever the skin does.
};

struct Print {
  cv::Mat1b image;    ///< At 500 ppi, with dark ridges.
  cv::Mat1b mask;     ///< 255 where the finger touches, whether or not its ridges show.
  cv::Mat1b residue;  ///< 255 where the earlier finger's ridges show outside `mask`.

  // One value for each cell of kCell by kCell pixels, meaningful within `mask`.
  cv::Mat1f orientation;  ///< Of the ridges, from 0 to pi, from +x towards +y, which points down.
  cv::Mat1f clarity;      ///< The local correlation of the image with the true ridges: above 0.5 they can be read.

  std::vector<Landmark> landmarks;
  Placement placement;  ///< Its to_skin tells which skin two prints share.
};

/// One press of the master's finger on `scanner`. Residue has 0.75 times its cause of the finger's contrast.
Print take_print(Random random, const Master& master, const Scanner& scanner, const PrintOptions& options);

}  // namespace ridgeq::synth
