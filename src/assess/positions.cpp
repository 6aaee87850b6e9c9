#include "assess/finger.hpp"

namespace ridgeq::pipeline {
namespace {

// ISO positions. Each hand counts from its thumb to its little finger.
constexpr int kRightThumb = 1;
constexpr int kLeftThumb = 6;
constexpr int kRightFourFingers = 13;
constexpr int kLeftFourFingers = 14;
constexpr int kBothThumbs = 15;

// With the palm towards the camera and the fingers up, a left hand has its thumb on the left. Fewer than four fingers
// could be any of the hand's.
std::optional<int> position_of(int from_left, int count, const AssessOptions& options) {
  if (options.position && *options.position < kRightFourFingers) return count == 1 ? options.position : std::nullopt;
  if (options.position == kBothThumbs && count == 2) return from_left == 0 ? kLeftThumb : kRightThumb;
  if (count != 4 && count != 5) return std::nullopt;
  if (options.hand == Hand::left || options.position == kLeftFourFingers) return kLeftThumb + 5 - count + from_left;
  if (options.hand == Hand::right || options.position == kRightFourFingers) return kRightThumb + 4 - from_left;
  return std::nullopt;
}

}  // namespace

void name_fingers(std::vector<FoundFinger>& fingers, bool mirrored, const AssessOptions& options) {
  const int count = static_cast<int>(fingers.size());
  for (int index = 0; index < count; ++index) {
    fingers[index].assessment.position = position_of(mirrored ? count - 1 - index : index, count, options);
  }
}

}  // namespace ridgeq::pipeline
