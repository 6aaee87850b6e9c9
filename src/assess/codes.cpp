#include <array>

#include "ridgeq/assess.hpp"

namespace ridgeq {
namespace {

struct Wording {
  std::string_view code;
  std::string_view advice;
};

// In the order of Feedback.
constexpr std::array<Wording, 17> kFeedback{{
    {"blurred", "Hold still, and focus on the fingertip."},
    {"too_dark", "Add light, or turn on the flash."},
    {"glare", "Soften the light, or tilt the finger away from it."},
    {"too_far", "Move closer."},
    {"cut_off", "Bring the whole fingertip into the frame."},
    {"rolled", "Turn the pad to face the camera."},
    {"low_contrast", "The ridges are faint: clean the finger, and change the light, the pressure or the ink."},
    {"small_area", "Lay more of the finger flat."},
    {"off_centre", "Put the middle of the fingertip in the middle of the platen or the card's box."},
    {"too_dry", "Press harder, and moisten the finger or use more ink."},
    {"too_wet", "Press more lightly, and dry the finger or use less ink."},
    {"residue", "Wipe the scanner: an earlier print is still on it."},
    {"worn_ridges", "The ridges are worn or creased, so another attempt is unlikely to help: add another finger."},
    {"few_minutiae", "The finger has few minutiae, so another attempt is unlikely to help: add another finger."},
    {"wrong_hand", "Show the other hand."},
    {"wrong_count", "Show the fingers that were asked for, and no others."},
    {"nail_side", "Turn the hand over, so that the pads face the camera."},
}};
static_assert(kFeedback.size() == static_cast<std::size_t>(Feedback::nail_side) + 1);

constexpr std::array<std::string_view, 4> kStatus{"ok", "no_finger", "unreadable", "too_large"};
static_assert(kStatus.size() == static_cast<std::size_t>(Status::too_large) + 1);

}  // namespace

std::string_view code(Input input) { return names_of(input).at(static_cast<std::size_t>(input)); }
std::string_view code(Status status) { return kStatus.at(static_cast<std::size_t>(status)); }
std::string_view code(Verdict verdict) { return verdict == Verdict::accept ? "accept" : "retake"; }
std::string_view code(Feedback feedback) { return kFeedback.at(static_cast<std::size_t>(feedback)).code; }
std::string_view advice(Feedback feedback) { return kFeedback.at(static_cast<std::size_t>(feedback)).advice; }

}  // namespace ridgeq
