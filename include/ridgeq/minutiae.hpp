#pragma once

#include <string>
#include <vector>

#include "ridgeq/batch.hpp"
#include "ridgeq/export.h"
#include "ridgeq/segmenter.hpp"

namespace ridgeq {

struct FoundMinutia {
  int x = 0;  ///< In the upright input's pixels.
  int y = 0;
  int angle = 0;                ///< In 1/256 of a turn, anticlockwise from the +x axis as displayed.
  int quality = 0;              ///< 1 to 100.
  int type = 0;                 ///< 1 is a ridge ending, 2 a bifurcation, 0 uncertain.
  int finger = 1;               ///< 1, 2, ... within the capture.
  std::optional<int> position;  ///< That finger's, as in Assessment.
};

struct MinutiaeOptions {
  /// Gives NFIQ 2's own list instead: from the middle of the print, in the pixels of the 500 ppi print without its
  /// white frame.
  bool cropped = false;

  /// Gives the RidgeMap's sure minutiae well within the foreground: none from residue,
  /// background or the print's edge. Not together with `cropped`.
  bool segment = false;
  SegmentMethod method = SegmentMethod::context;
};

/// The minutiae of each finger in turn, best first.
RIDGEQ_API std::vector<FoundMinutia> find_minutiae(const ImageView& image, const AssessOptions& input = {},
                                                   const MinutiaeOptions& options = {});
RIDGEQ_API std::vector<FoundMinutia> find_minutiae(const Capture& capture, const AssessOptions& input = {},
                                                   const MinutiaeOptions& options = {});

/// Writes the CSV `file,x,y,angle,quality,type,finger,position` to Inputs::output. `sink` hears only of what could not
/// be read.
RIDGEQ_API void write_minutiae(const BatchOptions& batch, const MinutiaeOptions& options, const BatchSink& sink);

}  // namespace ridgeq
