#include "assess/feedback/photo_feedback.hpp"

namespace ridgeq::feedback {

std::vector<Feedback> for_photo(const PhotoConditions& photo) {
  std::vector<Feedback> codes;
  const bool ridges_are_poor = photo.clear_share < 0.7F;
  if (photo.missing_share > 0.12F || photo.frame_contact > 0.55F) codes.push_back(Feedback::cut_off);
  if (photo.brightness < 55 && ridges_are_poor) codes.push_back(Feedback::too_dark);
  if (photo.washed_out > 0.1F) codes.push_back(Feedback::glare);
  if (photo.edge_spread > 0.025F && ridges_are_poor) codes.push_back(Feedback::blurred);
  if (photo.pixels_across < 140) codes.push_back(Feedback::too_far);
  if (photo.arch_offset > 0.2F && !ridges_are_poor) codes.push_back(Feedback::rolled);
  if (codes.empty() && ridges_are_poor) codes.push_back(Feedback::low_contrast);
  return codes;
}

}  // namespace ridgeq::feedback
