#pragma once

#include <optional>

#include "locate/locate.hpp"
#include "locate/views.hpp"

namespace ridgeq::locate {

struct Trace {
  Fingertip fingertip;
  float score = 0;  ///< The tracer's log-odds that it is a fingertip.
};

/// A close look at what lies near `pose`: its outline, axis and first joint. Empty where no finger's shape is there.
std::optional<Trace> trace(const network::Network& tracer, const ImageView& photo, const Pose& pose);

}  // namespace ridgeq::locate
