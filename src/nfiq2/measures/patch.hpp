#pragma once

#include <array>
#include <cstdint>

#include "nfiq2/measures/analysis.hpp"

namespace ridgeq::measures::iso {

inline constexpr int kPatchColumns = 32;
inline constexpr int kPatchRows = 16;

/// The middle of a cell, turned so that its ridges run down the columns.
struct TurnedBlock {
  alignas(64) std::uint8_t pixels[kPatchRows][kPatchColumns];
  alignas(64) std::array<std::uint16_t, kPatchColumns> column_sums;
};

/// Each measure cuts its patches a little differently.
struct PatchCut {
  int margin = 0;             ///< Added around the cell's window, which moves the patch off the pivot by as much.
  bool quarter_turn = false;  ///< Turned by 90 degrees more, and then read across: the same but for rounding.
};

/// Samples the nearest pixels, with the rounding of OpenCV's warpAffine. Beyond the cell's window they are black.
class PatchCutter {
 public:
  PatchCutter(GreyView bordered_print, PatchCut cut) : print_(bordered_print), cut_(cut) {}

  TurnedBlock operator()(const BusyCell& cell);

 private:
  GreyView print_;
  PatchCut cut_;
  /// Coordinates have six bits, and wrap around into the black beyond the window, so that none needs a check.
  alignas(64) std::uint8_t window_[64][64] = {};
};

}  // namespace ridgeq::measures::iso
