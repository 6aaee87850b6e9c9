#pragma once

#include "core/quality/feedback/photo_feedback.hpp"
#include "core/quality/feedback/print_feedback.hpp"

// What lowered the score of a capture that has no plain fault. A score follows the number of true minutiae, which is
// the finger's area, times the share of it that is clear, times the minutiae's density there. The cause is the factor
// that falls furthest short of a good capture's.
namespace ridgeq::feedback {

Feedback cause_of_low_score(const RidgeMap& map, const PrintConditions& print);
Feedback cause_of_low_score(const RidgeMap& map, const PhotoConditions& photo);

}  // namespace ridgeq::feedback
