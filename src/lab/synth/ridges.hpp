#pragma once

#include "lab/synth/flow.hpp"

namespace ridgeq::synth {

/// Ridges at the flow's size, near 1 on a crest and -1 in a valley. As in SFinGe, they spread from random seeds under
/// repeated Gabor filtering, and minutiae arise where they meet out of step or must fan out.
cv::Mat1f grow_ridges(Random random, const Flow& flow);

/// The minutiae of grown ridges, in the master's pixels.
std::vector<Landmark> find_minutiae(const cv::Mat1f& ridges, const Flow& flow);

}  // namespace ridgeq::synth
