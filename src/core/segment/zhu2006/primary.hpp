#pragma once

// Zhu, Yin, Hu, Zhang and Zhang, "Excluding the Remaining Ridges of Fingerprint Image", 2006.

#include "core/segment/zhu2006/features.hpp"

namespace ridgeq::segment {

/// The paper's network. Its response, from 0 to 1, is high for recoverable ridges under their true orientation.
struct Perceptron {
  static constexpr int kHidden = 8;

  float hidden[kHidden][kFeatures + 1];  ///< The weights of the grey and the projection's features, then the bias.
  float output[kHidden + 1];
};

/// What the primary segmentation finds in each block.
struct Primary {
  enum Finding : std::uint8_t {
    kResponse,     ///< The largest smoothed response.
    kOrientation,  ///< Where it lies, from -0.5 to 15.5.
    kOwnResponse,  ///< The largest before smoothing.
    kFindings
  };

  Grid grid;
  BlockPlanes<float> levels{grid, kLevels};
  BlockPlanes<float> grey{grid, kGreyFeatures};
  BlockPlanes<float> projection{grid, kProjectionFeatures};  ///< Under the orientation of kOwnResponse.
  BlockPlanes<float> findings{grid, kFindings};
};

/// Equations 1 to 4 of the paper. The grid is not empty.
Primary judge_blocks(GreyView print, const Grid& grid, const Perceptron& perceptron);

}  // namespace ridgeq::segment
