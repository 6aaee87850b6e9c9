#pragma once

#include <vector>

#include "core/contactless/locate/views.hpp"

namespace ridgeq::locate {

struct FingertipCandidate {
  FingertipPose pose;  ///< In the upright photo's pixels.
  float score = 0;     ///< The detector's log-odds that it is a fingertip.
};

/// What may be fingertips in the whole photo, the likeliest first.
std::vector<FingertipCandidate> detect(const nn::Network& detector, const ImageView& photo);

/// Whether two poses are of the same finger.
bool same_finger(const FingertipPose& first, const FingertipPose& second);

}  // namespace ridgeq::locate
