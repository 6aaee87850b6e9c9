#pragma once

#include "core/image/cells.hpp"

namespace ridgeq::ridge {

/// A print at 333 ppi, without its shading, and with much the same contrast everywhere.
struct NormalisedPrint {
  FloatPlane pixels;
  FloatPlane shading;   ///< What was taken from each pixel, in grey levels.
  FloatPlane contrast;  ///< What each cell had, as a share of `typical`.
  float typical = 0;    ///< The deviation where there is any, in grey levels.
};

/// What a cell counts for. An ignored one gets no contrast, and only the finger's set the typical one.
enum CellUse : std::uint8_t { kIgnored, kBeside, kFinger };

/// Of a print at 500 ppi, in whole cells. `usable` has each one's CellUse.
NormalisedPrint normalise(GreyView print, const GreyPlane& usable);

}  // namespace ridgeq::ridge
