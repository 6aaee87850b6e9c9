#pragma once

#include <vector>

#include "core/ridge/block_features.hpp"
#include "core/ridge/minutiae.hpp"
#include "core/segment/segment.hpp"
#include "ridgeq/ridge_map.hpp"

namespace ridgeq {

/// All that is known of one finger's ridges. Its planes but for `segmentation` lie on one grid of cells.
struct RidgeMap {
  Box box;  ///< The part of the print that the grid covers.
  /// The segmenter's own estimates, for its blocks. A print that was not segmented has none.
  segment::Segmentation segmentation;
  Plane<segment::Region> regions;
  ridge::PhaseField field;                        ///< Orientation, frequency, phase and confidence.
  std::vector<ridge::PhaseSingularity> minutiae;  ///< The most confident first.
  ridge::BlockFeatureMap features;
  float contrast = 0;  ///< The typical deviation, in grey levels.

  /// From cells to the print's pixels.
  [[nodiscard]] Affine to_print() const {
    return Affine{position(box.x, box.y)} * Affine::rescaling(ridge::kCellSide, ridge::kCellSide);
  }
};

namespace ridge {

struct AnalysisOptions {
  /// Empty leaves the print unsegmented, as one made from a photo is: then all that has contrast is foreground.
  std::optional<SegmentMethod> method = SegmentMethod::context;
  GreyView mask{};  ///< If given, the print is ignored where it is 0.
};

/// Of an upright print at 500 ppi, with dark ridges. A white one has no cells.
RidgeMap analyse(GreyView print, const AnalysisOptions& options = {});

}  // namespace ridge
}  // namespace ridgeq
