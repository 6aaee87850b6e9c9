// Which fingers a capture shows, and whether they are those that were asked for.

#include <algorithm>

#include "assess/finger.hpp"
#include "core/contactless/locate/handedness.hpp"

namespace ridgeq::pipeline {
namespace {

// ISO positions. Each hand counts from its thumb to its little finger.
constexpr int kRightThumb = 1;
constexpr int kLeftThumb = 6;
constexpr int kRightFourFingers = 13;
constexpr int kLeftFourFingers = 14;
constexpr int kBothThumbs = 15;

/// The log-odds at which the picture overrules the caller's word on the hand.
constexpr float kSureHandOdds = 2;

bool is_a_hand(std::size_t count) { return count == 4 || count == 5; }

/// A thumb beside the four fingers does no harm.
bool fits_position(std::size_t count, int position) {
  if (position == kRightFourFingers || position == kLeftFourFingers) return is_a_hand(count);
  return position == 0 || count == (position == kBothThumbs ? 2 : 1);
}

std::optional<Hand> stated_hand(const AssessOptions& options) {
  if (options.hand == Hand::left || options.position == kLeftFourFingers) return Hand::left;
  if (options.hand == Hand::right || options.position == kRightFourFingers) return Hand::right;
  return std::nullopt;
}

// With the palm towards the camera and the fingers up, a left hand has its thumb on the left. Fewer than four fingers
// could be any of the hand's.
std::optional<int> position_of(int from_left, int count, std::optional<Hand> hand, std::optional<int> stated) {
  if (stated && *stated < kRightFourFingers) return count == 1 ? stated : std::nullopt;
  if (stated == kBothThumbs && count == 2) return from_left == 0 ? kLeftThumb : kRightThumb;
  if (!is_a_hand(count) || !hand) return std::nullopt;
  return hand == Hand::left ? kLeftThumb + 5 - count + from_left : kRightThumb + 4 - from_left;
}

/// The log-odds of a left hand; 0 where the fingers do not tell.
float left_hand_odds(const std::vector<FoundFinger>& fingers, bool mirrored) {
  if (!is_a_hand(fingers.size()) || !fingers.front().photographed) return 0;
  std::vector<locate::Fingertip> tips;
  for (const FoundFinger& finger : fingers) tips.push_back(finger.photographed->fingertip);
  return (mirrored ? -1.0F : 1.0F) * locate::thumb_first_odds(tips);
}

/// A hand's fingers face one way, so each has a say on the others. Ridges show a pad, whatever else does not.
bool mark_nail_sides(std::vector<FoundFinger>& fingers) {
  const auto odds_of = [](const FoundFinger& finger) {
    constexpr float kOddsOfRidges = -6;
    constexpr float kOddsOfNone = 1;  // The locator sees no ridges, so their absence is further evidence.
    const Photographed& seen = *finger.photographed;
    return seen.prepared.scaled_by_ridges ? kOddsOfRidges : seen.fingertip.nail_odds + kOddsOfNone;
  };
  float mean = 0;
  for (const FoundFinger& finger : fingers) mean += odds_of(finger) / static_cast<float>(fingers.size());
  for (FoundFinger& finger : fingers) {
    if (!finger.photographed->prepared.scaled_by_ridges && odds_of(finger) + 2 * mean > 0)
      finger.assessment.feedback.push_back(Feedback::nail_side);
  }
  return mean > 0;
}

}  // namespace

void name_fingers(std::vector<FoundFinger>& fingers, bool mirrored, const AssessOptions& options) {
  const int count = static_cast<int>(fingers.size());
  const float odds = left_hand_odds(fingers, mirrored);
  std::optional<Hand> hand = stated_hand(options);
  if (!hand && options.hand == Hand::automatic && odds != 0) hand = odds > 0 ? Hand::left : Hand::right;
  for (int index = 0; index < count; ++index) {
    fingers[index].assessment.position =
        position_of(mirrored ? count - 1 - index : index, count, hand, options.position);
  }
}

void check_fingers(std::vector<FoundFinger>& fingers, bool mirrored, const AssessOptions& options) {
  const bool from_behind = mark_nail_sides(fingers);
  const bool wrong_count = !fits_position(fingers.size(), options.position.value_or(0));
  const std::optional<Hand> hand = stated_hand(options);
  const float odds = left_hand_odds(fingers, mirrored);
  const bool wrong_hand = !from_behind && hand && (hand == Hand::left ? -odds : odds) > kSureHandOdds;
  for (FoundFinger& finger : fingers) {
    std::vector<Feedback>& codes = finger.assessment.feedback;
    if (wrong_count) codes.insert(codes.begin(), Feedback::wrong_count);
    if (wrong_hand) codes.insert(codes.begin(), Feedback::wrong_hand);
    // A finger under a false name is worse than one under none.
    if (wrong_hand || from_behind) finger.assessment.position.reset();
    if (!codes.empty()) finger.assessment.verdict = Verdict::retake;
  }
}

}  // namespace ridgeq::pipeline
