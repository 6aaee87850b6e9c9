#pragma once

#include <vector>

#include "core/segment/segment.hpp"
#include "ridgeq/assessment.hpp"

namespace ridgeq::feedback {

/// What can be wrong with a scanner's print, each measured apart. Areas are in square millimetres.
struct PrintConditions {
  float area = 0;          ///< Of the finger.
  float residue_area = 0;  ///< Where an earlier finger's ridges are strong enough to pass for a print's.
  float flooded_area = 0;  ///< Where the finger is dark, and its valleys are filled.
  float offset = 0;        ///< From the frame's centre to the finger's, in widths and heights of the frame.
  float cut = 0;           ///< How much more of the finger meets one edge than the opposite, over its area's root.
  float amplitude = 0;     ///< From ridge to valley in grey levels: the finger's upper quartile.

  // The means over the finger of the segmentation's estimates.
  float clarity = 0;
  float dryness = 0;
  float wetness = 0;

  /// More than a speck or a smudge.
  [[nodiscard]] bool shows_finger() const { return area >= 20; }
};

/// `blocks` is of the context method.
PrintConditions measure_print(const segment::Segmentation& blocks);

/// What to fix, the most pressing first.
std::vector<Feedback> for_print(const PrintConditions& conditions);

}  // namespace ridgeq::feedback
