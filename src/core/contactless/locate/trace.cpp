#include "core/contactless/locate/trace.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/sampling.hpp"

namespace ridgeq::locate {
namespace {

// The tracer's output for each cell of two by two pixels, as training/locator.py teaches it.
enum TracerChannel { kMask = 0, kBeforeJoint = 4, kVerdict = 5, kNailSide = 6 };

constexpr int kSideSteps = 12;
constexpr int kEndSteps = 16;
constexpr int kAxisRungs = 9;
constexpr int kAxisPasses = 3;
/// In close-up pixels. Anything narrower or shorter is no finger of the size that was looked for.
constexpr float kLeastSize = 10;

/// Log-odds over the close-up, read between their samples.
class OddsField {
 public:
  /// Of `subpixels` by `subpixels` channels a cell, from `channel` on.
  OddsField(const nn::Tensor& cells, int channel, int subpixels)
      : odds_(cells.size() * subpixels), to_samples_(Affine::rescaling(subpixels / 2.F, subpixels / 2.F)) {
    for (int y = 0; y < odds_.height(); ++y) {
      for (int x = 0; x < odds_.width(); ++x) {
        odds_(x, y) = cells.at(x / subpixels, y / subpixels)[channel + y % subpixels * subpixels + x % subpixels];
      }
    }
  }

  /// How far the odds stay above even on the way from `start` in `direction`.
  [[nodiscard]] float reach(Vector start, Vector direction) const {
    constexpr float kStep = 0.5F;
    float last = at(start);
    if (last <= 0) return 0;
    for (float distance = kStep;; distance += kStep) {
      const float odds = at(start + distance * direction);
      if (odds <= 0) return distance - kStep * odds / (odds - last);
      last = odds;
    }
  }

 private:
  [[nodiscard]] float at(Vector pixel) const {
    const Vector point = to_samples_(pixel);
    const bool inside = point.x >= 0 && point.y >= 0 && point.x < odds_.width() - 1 && point.y < odds_.height() - 1;
    return inside ? interpolated(odds_, point) : -1;
  }

  FloatPlane odds_;
  Affine to_samples_;
};

float mean_vote(const nn::Tensor& cells, TracerChannel channel) {
  float sum = 0;
  for (int y = 0; y < cells.size().height; ++y) {
    for (int x = 0; x < cells.size().width; ++x) sum += cells.at(x, y)[channel];
  }
  return sum / static_cast<float>(cells.size().area());
}

/// Moves the axis to the middles of rungs laid across the finger, and measures along it. False if nothing is there.
bool fit_axis(const OddsField& mask, const OddsField& before_joint, Fingertip& finger) {
  const Vector right = right_of(finger.direction);
  const Vector centre = finger.tip - 0.6F * finger.length * finger.direction;
  float shift = 0;
  float moment = 0;
  float spread = 0;
  float width = 0;
  for (int rung = -kAxisRungs / 2; rung <= kAxisRungs / 2; ++rung) {
    const float along = 0.7F * finger.length * static_cast<float>(rung) / (kAxisRungs - 1);
    const float to_right = mask.reach(centre + along * finger.direction, right);
    const float to_left = mask.reach(centre + along * finger.direction, -right);
    shift += (to_right - to_left) / 2 / kAxisRungs;
    moment += (to_right - to_left) / 2 * along;
    spread += along * along;
    if (std::abs(rung) <= 2) width += (to_right + to_left) / 5;
  }
  const Vector middle = centre + shift * right;
  finger.direction = unit(finger.direction + moment / spread * right);
  const float to_tip = mask.reach(middle, finger.direction);
  finger.tip = middle + to_tip * finger.direction;
  finger.length = before_joint.reach(finger.tip - to_tip / 2 * finger.direction, -finger.direction) + to_tip / 2;
  finger.width = width;
  return finger.width >= kLeastSize && finger.length >= kLeastSize;
}

/// Up the left side, around the end and down the right side.
std::vector<Vector> outline_of(const OddsField& mask, const Fingertip& finger) {
  const Vector right = right_of(finger.direction);
  const Vector joint = finger.tip - finger.length * finger.direction;
  const Vector hub = finger.tip - std::min(0.6F * finger.width, finger.length / 2) * finger.direction;
  const auto on_axis = [&](float step) { return joint + step / kSideSteps * (hub - joint); };
  std::vector<Vector> outline;
  const auto cast = [&](Vector from, Vector way) { outline.push_back(from + mask.reach(from, way) * way); };
  for (int step = 0; step < kSideSteps; ++step) cast(on_axis(step), -right);
  for (int step = 0; step <= kEndSteps; ++step) cast(hub, unit_at(kPi * step / kEndSteps) * -right);
  for (int step = kSideSteps - 1; step >= 0; --step) cast(on_axis(step), right);
  return outline;
}

/// Leaves out what the tracer has guessed beyond the photo's edges.
void cut_at_frame(Fingertip& finger, Size photo) {
  const Vector last{photo.width - 0.5F, photo.height - 0.5F};
  for (Vector& point : finger.outline) point = {std::clamp(point.x, -0.5F, last.x), std::clamp(point.y, -0.5F, last.y)};
  const auto room = [](float tip, float step, float limit) {
    return (step > 0 ? tip + 0.5F : limit - tip) / std::abs(step);
  };
  // An axis that runs along an edge does not end the finger there.
  if (std::abs(finger.direction.x) > 0.5F)
    finger.length = std::min(finger.length, room(finger.tip.x, finger.direction.x, last.x));
  if (std::abs(finger.direction.y) > 0.5F)
    finger.length = std::min(finger.length, room(finger.tip.y, finger.direction.y, last.y));
}

}  // namespace

std::optional<Trace> trace(const nn::Network& tracer, const ImageView& photo, const FingertipPose& pose) {
  const Size full = upright_size(photo);
  const Affine to_photo = close_up_map(pose);
  const RgbPlanes close_up = sample_rgb(photo, to_photo, {kCloseUpWidth, kCloseUpHeight});
  const nn::Tensor cells = tracer.run(network_input(close_up, to_photo, full));
  const OddsField mask(cells, kMask, 2);
  const OddsField before_joint(cells, kBeforeJoint, 1);

  Fingertip finger{kCloseUpPose.tip, kCloseUpPose.direction, 1.4F * kCloseUpPose.width, 0, {}};
  for (int pass = 0; pass < kAxisPasses; ++pass) {
    if (!fit_axis(mask, before_joint, finger)) return {};
  }
  finger.outline = outline_of(mask, finger);

  const float scale = pose.width / kCloseUpPose.width;
  for (Vector& point : finger.outline) point = to_photo(point);
  finger.tip = to_photo(finger.tip);
  finger.direction = to_photo.step(finger.direction) / scale;
  finger.length *= scale;
  finger.width *= scale;
  cut_at_frame(finger, full);
  if (finger.length < kLeastSize * scale) return {};
  finger.nail_odds = mean_vote(cells, kNailSide);
  return Trace{std::move(finger), mean_vote(cells, kVerdict)};
}

}  // namespace ridgeq::locate
