#pragma once

#include "core/model/sample.hpp"

namespace ridgeq::quality {

/// What the lens, the light and the sensor left of the ridges. Darkness moves only the first, blur the first two, and
/// noise the last, so a model can mind each fault without rewarding another.
struct PictureQuality {
  float signal = 0;     ///< The ridges' strength, in grey levels.
  float crispness = 0;  ///< That of their finest detail, against it.
  float order = 0;      ///< The share of the detail of their size that runs one way.
};

/// Of a photo's upright fingertip before it was enhanced, or else of the part of a print that has ridges.
PictureQuality picture_quality_of(GreyView picture, bool is_fingertip);

}  // namespace ridgeq::quality
