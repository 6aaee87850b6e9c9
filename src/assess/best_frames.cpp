#include <algorithm>

#include "core/image/regions.hpp"
#include "ridgeq/best.hpp"

namespace ridgeq {
namespace {

std::vector<Vector> polygon(const std::vector<Point>& outline) {
  std::vector<Vector> corners;
  corners.reserve(outline.size());
  for (const Point& point : outline) corners.push_back({point.x, point.y});
  return corners;
}

bool covers_centre_of(const std::vector<Point>& outline, const std::vector<Point>& other) {
  if (outline.empty() || other.empty()) return false;
  return polygon_contains(polygon(outline), centroid(polygon(other)));
}

// Scores tie often at the ends of their range. Then the frame with less to fix wins, and then the earlier.
// A frame of the wrong fingers comes last, however good it is.
auto rank(const Assessment& finger) {
  const bool is_wanted = finger.feedback.empty() || finger.feedback.front() < Feedback::wrong_hand;
  return std::tuple(is_wanted, finger.score.value_or(-1), -std::ssize(finger.feedback));
}

}  // namespace

BestFrames::BestFrames(Model model, const AssessOptions& options) : model_(std::move(model)), options_(options) {
  options_.keep_print = true;
  views_[0];
}

std::vector<Assessment> BestFrames::add(const ImageView& frame, const std::string& name) {
  std::vector<Assessment> fingers = assess(frame, model_, options_);
  add(fingers, name);
  return fingers;
}

// A finger's number holds only among frames with as many fingers, so each count is kept apart, and the count that has
// shown the most fingers leads. A frame that misses some of them still counts for those that have not moved.
void BestFrames::add(const std::vector<Assessment>& fingers, const std::string& name) {
  ++frames_;
  std::vector<const Assessment*> present;
  for (const Assessment& finger : fingers) {
    if (finger.finger) present.push_back(&finger);
  }
  const std::size_t count = present.size();
  FramesAlike& view = views_[count];
  FramesAlike& leading = views_[finger_count_];
  ++view.frames;
  view.best.resize(count);
  view.outlines.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    const Assessment& finger = *present[index];
    view.outlines[index] = finger.outline;
    offer(view, index, finger, name);
    if (count == finger_count_) continue;
    const auto same = std::ranges::find_if(
        leading.outlines, [&](const auto& outline) { return covers_centre_of(outline, finger.outline); });
    if (same != leading.outlines.end()) offer(leading, same - leading.outlines.begin(), finger, name);
  }
  if (count * view.frames > finger_count_ * leading.frames) finger_count_ = count;
}

void BestFrames::offer(FramesAlike& view, std::size_t index, const Assessment& finger, const std::string& name) const {
  BestFrame& best = view.best[index];
  if (best.frame != 0 && rank(finger) <= rank(best.assessment)) return;
  const std::optional<int> position = best.assessment.position ? best.assessment.position : finger.position;
  best = {frames_, name, finger};
  best.assessment.finger = static_cast<int>(index) + 1;
  best.assessment.position = position;
}

}  // namespace ridgeq
