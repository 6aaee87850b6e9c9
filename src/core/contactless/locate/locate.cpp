#include "core/contactless/locate/locate.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/embedded.hpp"
#include "core/contactless/locate/detect.hpp"
#include "core/contactless/locate/trace.hpp"

#include "core/image/regions.hpp"
#include "core/model/calibrated_network.hpp"

RIDGEQ_EMBEDDED(locator_detector)
RIDGEQ_EMBEDDED(locator_tracer)

namespace ridgeq::locate {
namespace {

/// A finger narrower than this, in pixels, is a speck.
constexpr float kLeastWidth = 8;
/// Of a thumb near the lens to a little finger.
constexpr float kWidestRatio = 2.7F;

// The weights of the two networks' log-odds, from a logistic regression on synthetic scenes.
constexpr float kDetectorWeight = 1.5F;
constexpr float kTracerWeight = 0.65F;
/// The tracer sees little context, and is too sure of its "no" on real fingers that are smeared or overlap.
constexpr float kStrongestVeto = -1;

/// The log-odds of one more fingertip, before the networks have spoken. Most photos have one and many stop there, but
/// two fingers seldom come without the rest of the hand.
float prior_odds(std::size_t found) { return found == 0 ? -1.5F : found == 1 ? -3 : found < 5 ? -1.3F : -5.5F; }

/// Skin from edge to edge shows no shape, and is more often a covered lens than a fingertip.
float frame_filling_odds(const ImageView& photo, const Fingertip& finger) {
  return polygon_area(finger.outline) > 0.75 * photo.width * photo.height ? -3.5F : 0;
}

FingertipPose pose_of(const Fingertip& finger) { return {finger.tip, finger.direction, finger.width}; }

/// Whether the close-up was framed well enough that another would show the same.
bool framed_well(const FingertipPose& framed, const FingertipPose& found) {
  constexpr float kCosineOf12Degrees = 0.978F;
  return dot(framed.direction, found.direction) > kCosineOf12Degrees &&
         std::abs(found.width / framed.width - 1) < 0.18F && length(found.tip - framed.tip) < 0.3 * framed.width;
}

std::optional<Fingertip> confirm(const ImageView& photo, const FingertipCandidate& candidate, float prior) {
  static const nn::Network tracer = model::convolutions_in(embedded::locator_tracer());
  std::optional<Trace> seen = trace(tracer, photo, candidate.pose);
  if (seen && !framed_well(candidate.pose, pose_of(seen->fingertip))) {
    if (auto again = trace(tracer, photo, pose_of(seen->fingertip))) seen = std::move(again);
  }
  if (!seen || seen->fingertip.width < kLeastWidth) return {};
  const float odds = prior + frame_filling_odds(photo, seen->fingertip) + kDetectorWeight * candidate.score +
                     kTracerWeight * std::max(seen->score, kStrongestVeto);
  if (odds < 0) return {};
  return std::move(seen->fingertip);
}

/// Whether `finger` cannot be a fingertip if the surer `other` is one: it is the same, a lower segment of the same
/// finger, or of a size that no hand has beside it.
bool ruled_out(const FingertipPose& finger, const FingertipPose& other) {
  const Vector offset = (other.tip - finger.tip + finger.width * finger.direction) / other.width;
  const float behind = dot(offset, other.direction);
  const bool on_it = behind > 0 && behind < 4.5F && std::abs(cross(offset, other.direction)) < 0.35F &&
                     std::abs(dot(finger.direction, other.direction)) > 0.8F;
  const float ratio = finger.width / other.width;
  return same_finger(finger, other) || on_it || ratio < 1 / kWidestRatio || ratio > kWidestRatio;
}

void order_across_hand(std::vector<Fingertip>& fingers) {
  Vector up;
  for (const Fingertip& finger : fingers) up += finger.direction;
  // Tips may lean across each other; joints keep their order.
  std::ranges::stable_sort(fingers, {}, [&](const Fingertip& f) { return cross(up, f.tip - f.length * f.direction); });
}

}  // namespace

std::vector<Fingertip> find_fingertips(const ImageView& photo) {
  static const nn::Network detector = model::convolutions_in(embedded::locator_detector());
  std::vector<Fingertip> fingers;
  for (const FingertipCandidate& candidate : detect(detector, photo)) {
    const auto excluded = [&](const FingertipPose& pose) {
      return std::ranges::any_of(fingers, [&](const Fingertip& finger) { return ruled_out(pose, pose_of(finger)); });
    };
    if (excluded(candidate.pose)) continue;
    std::optional<Fingertip> finger = confirm(photo, candidate, prior_odds(fingers.size()));
    if (finger && !excluded(pose_of(*finger))) fingers.push_back(std::move(*finger));
  }
  order_across_hand(fingers);
  return fingers;
}

}  // namespace ridgeq::locate
