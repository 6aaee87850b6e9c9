#pragma once

#include <optional>

#include "core/contactless/locate/locate.hpp"
#include "core/contactless/locate/views.hpp"

namespace ridgeq::locate {

struct Trace {
  Fingertip fingertip;
  float score = 0;  ///< The tracer's log-odds that it is a fingertip.
};

/// A close look at what lies near `pose`: its outline, axis and first joint. Empty where no finger's shape is there.
std::optional<Trace> trace(const nn::Network& tracer, const ImageView& photo, const FingertipPose& pose);

}  // namespace ridgeq::locate
