#include "core/quality/feedback/photo_feedback.hpp"

namespace ridgeq::feedback {
namespace {

// Light, size and focus are faults only where they cost ridges: dark skin, a flash's sheen and a soft outline are
// all found in good photos.

bool is_patchy(const PhotoConditions& photo) { return photo.clear_share < 0.62F; }

bool ridges_are_poor(const PhotoConditions& photo) {
  return is_patchy(photo) || (photo.ridge_contrast < 2 && photo.ridge_share < 0.6F);
}

bool is_cut_off(const PhotoConditions& photo) { return photo.missing_share > 0.12F || photo.frame_contact > 0.55F; }

bool is_too_dark(const PhotoConditions& photo) {
  return photo.brightness < 40 || (photo.brightness < 80 && photo.ridge_contrast < 2.5F && photo.ridge_share < 0.7F);
}

bool is_rolled(const PhotoConditions& photo) { return photo.arch_offset > 0.28F && photo.ridge_share > 0.4F; }

// A sharp edge also spreads over a few pixels, which is a large part of a small finger.
bool is_blurred(const PhotoConditions& photo) {
  const bool soft = photo.edge_spread > 0.019F && photo.edge_spread * photo.pixels_across > 3.5F;
  // A rolled finger loses some ridges on the side that turns away, however sharp it is.
  return soft &&
         (photo.ridge_share < 0.5F || (photo.ridge_share < 0.75F && photo.ridge_contrast < 4 && !is_rolled(photo)));
}

// Ridges need three and a half pixels each at the very least, and faint ones need five.
bool is_too_far(const PhotoConditions& photo) {
  return photo.pixels_across < 138 || (photo.pixels_across < 200 && is_patchy(photo) && !is_blurred(photo));
}

// Blur hides ridges under bright skin as well; then only white skin is blamed on the light. Phones often bend an
// overexposure back below white, which leaves pale skin, sharp in outline, without ridges.
bool has_glare(const PhotoConditions& photo) {
  const bool clipped = photo.washed_out > 0.18F && (photo.brightness > 225 || !is_blurred(photo));
  return clipped || (photo.brightness > 190 && is_patchy(photo) && photo.edge_spread < 0.019F && !is_too_far(photo));
}

}  // namespace

std::vector<Feedback> for_photo(const PhotoConditions& photo) {
  // Each earlier fault causes or hides the later ones: a camera cannot focus in the dark, for one.
  std::vector<Feedback> codes;
  if (is_cut_off(photo)) codes.push_back(Feedback::cut_off);
  if (is_too_dark(photo)) codes.push_back(Feedback::too_dark);
  if (has_glare(photo)) codes.push_back(Feedback::glare);
  if (is_too_far(photo)) codes.push_back(Feedback::too_far);
  if (is_blurred(photo)) codes.push_back(Feedback::blurred);

  // These two are read from the ridges, so they hold only if nothing else spoils them.
  if (codes.empty() && is_rolled(photo)) codes.push_back(Feedback::rolled);
  if (codes.empty() && ridges_are_poor(photo)) codes.push_back(Feedback::low_contrast);
  return codes;
}

}  // namespace ridgeq::feedback
