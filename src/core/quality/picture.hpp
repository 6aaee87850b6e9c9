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

/// Of a scanner's print, or of a photo's fingertip before it was enhanced.
PictureQuality picture_quality_of(measures::Sample& sample);

}  // namespace ridgeq::quality
