#pragma once

#include <array>

#include "core/segment/segment.hpp"

namespace ridgeq::segment {

/// The paper's two decisions.
struct Classifier {
  /// 1, LG, MG, LA and MA: a block's grey and amplitude, each beside its mean over the primary foreground.
  using Terms = std::array<float, 5>;

  float threshold;  ///< The least response of a primary foreground block.
  Terms weights;    ///< Their sum is negative for residue.
};

/// Equations 5 to 7, for a segmentation's response, grey and amplitude.
class SecondaryTerms {
 public:
  SecondaryTerms(const Segmentation& blocks, float threshold);

  [[nodiscard]] Classifier::Terms at(int x, int y) const {
    return {1, blocks_.grey(x, y), mean_grey_, blocks_.amplitude(x, y), mean_amplitude_};
  }

 private:
  const Segmentation& blocks_;
  float mean_grey_ = 0;
  float mean_amplitude_ = 0;
};

/// Equation 9. Fills in finger, readable and residue. The paper does not tell unrecoverable ridges from background.
void classify(const Classifier& classifier, Segmentation& blocks);

}  // namespace ridgeq::segment
