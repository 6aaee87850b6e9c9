#pragma once

#include <vector>

#include "locate/views.hpp"

namespace ridgeq::locate {

struct Candidate {
  Pose pose;        ///< In the upright photo's pixels.
  float score = 0;  ///< The detector's log-odds that it is a fingertip.
};

/// What may be fingertips in the whole photo, the likeliest first.
std::vector<Candidate> detect(const network::Network& detector, const ImageView& photo);

/// Whether two poses are of the same finger.
bool same_finger(const Pose& first, const Pose& second);

}  // namespace ridgeq::locate
