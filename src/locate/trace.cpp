#include "locate/trace.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/sampling.hpp"

namespace ridgeq::locate {
namespace {

// The tracer's output for each cell of two by two pixels, as training/locator_data.py teaches it.
enum Channel { kMask = 0, kBeforeJoint = 4, kVerdict = 5 };

constexpr int kSideSteps = 12;
constexpr int kEndSteps = 16;
constexpr int kAxisRungs = 9;
constexpr int kAxisPasses = 3;
/// In close-up pixels. Anything narrower or shorter is no finger of the size that was looked for.
constexpr float kLeastSize = 10;

cv::Point2f right_of(cv::Point2f direction) { return {-direction.y, direction.x}; }

/// Log-odds over the close-up, read between their samples.
class Field {
 public:
  /// Of `subpixels` by `subpixels` channels a cell, from `channel` on.
  Field(const network::Tensor& cells, int channel, int subpixels)
      : odds_(cells.size() * subpixels), scale_(subpixels / 2.F) {
    for (int y = 0; y < odds_.rows; ++y) {
      for (int x = 0; x < odds_.cols; ++x) {
        odds_(y, x) = cells.at(x / subpixels, y / subpixels)[channel + y % subpixels * subpixels + x % subpixels];
      }
    }
  }

  /// How far the odds stay above even on the way from `start` in `direction`.
  [[nodiscard]] float reach(cv::Point2f start, cv::Point2f direction) const {
    constexpr float kStep = 0.5F;
    float last = at(start);
    if (last <= 0) return 0;
    for (float distance = kStep;; distance += kStep) {
      const float odds = at(start + direction * distance);
      if (odds <= 0) return distance - kStep * odds / (odds - last);
      last = odds;
    }
  }

 private:
  [[nodiscard]] float at(cv::Point2f pixel) const {
    const cv::Point2f point = (pixel + cv::Point2f(0.5F, 0.5F)) * scale_ - cv::Point2f(0.5F, 0.5F);
    if (!cv::Rect2f(0, 0, odds_.cols - 1, odds_.rows - 1).contains(point)) return -1;
    const int x = static_cast<int>(point.x);
    const int y = static_cast<int>(point.y);
    const auto row = [&](int at) { return std::lerp(odds_(at, x), odds_(at, x + 1), point.x - x); };
    return std::lerp(row(y), row(y + 1), point.y - y);
  }

  cv::Mat1f odds_;
  float scale_;
};

float mean_verdict(const network::Tensor& cells) {
  float sum = 0;
  for (int y = 0; y < cells.size().height; ++y) {
    for (int x = 0; x < cells.size().width; ++x) sum += cells.at(x, y)[kVerdict];
  }
  return sum / static_cast<float>(cells.size().area());
}

/// Moves the axis to the middles of rungs laid across the finger, and measures along it. False if nothing is there.
bool fit_axis(const Field& mask, const Field& before_joint, Fingertip& finger) {
  const cv::Point2f right = right_of(finger.direction);
  const cv::Point2f centre = finger.tip - finger.direction * 0.6F * finger.length;
  float shift = 0;
  float moment = 0;
  float spread = 0;
  float width = 0;
  for (int rung = -kAxisRungs / 2; rung <= kAxisRungs / 2; ++rung) {
    const float along = 0.7F * finger.length * static_cast<float>(rung) / (kAxisRungs - 1);
    const float to_right = mask.reach(centre + finger.direction * along, right);
    const float to_left = mask.reach(centre + finger.direction * along, -right);
    shift += (to_right - to_left) / 2 / kAxisRungs;
    moment += (to_right - to_left) / 2 * along;
    spread += along * along;
    if (std::abs(rung) <= 2) width += (to_right + to_left) / 5;
  }
  const cv::Point2f middle = centre + right * shift;
  finger.direction += right * (moment / spread);
  finger.direction /= cv::norm(finger.direction);
  const float to_tip = mask.reach(middle, finger.direction);
  finger.tip = middle + finger.direction * to_tip;
  finger.length = before_joint.reach(finger.tip - finger.direction * (to_tip / 2), -finger.direction) + to_tip / 2;
  finger.width = width;
  return finger.width >= kLeastSize && finger.length >= kLeastSize;
}

/// Up the left side, around the end and down the right side.
std::vector<cv::Point2f> outline_of(const Field& mask, const Fingertip& finger) {
  const cv::Point2f right = right_of(finger.direction);
  const cv::Point2f joint = finger.tip - finger.direction * finger.length;
  const cv::Point2f hub = finger.tip - finger.direction * std::min(0.6F * finger.width, finger.length / 2);
  std::vector<cv::Point2f> outline;
  const auto cast = [&](cv::Point2f from, cv::Point2f way) { outline.push_back(from + way * mask.reach(from, way)); };
  for (int step = 0; step < kSideSteps; ++step) cast(joint + (hub - joint) * step / kSideSteps, -right);
  for (int step = 0; step <= kEndSteps; ++step) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / kEndSteps;
    cast(hub, finger.direction * std::sin(angle) - right * std::cos(angle));
  }
  for (int step = kSideSteps - 1; step >= 0; --step) cast(joint + (hub - joint) * step / kSideSteps, right);
  return outline;
}

/// Leaves out what the tracer has guessed beyond the photo's edges.
void cut_at_frame(Fingertip& finger, cv::Size2f photo) {
  const cv::Point2f last(photo.width - 0.5F, photo.height - 0.5F);
  for (cv::Point2f& point : finger.outline)
    point = {std::clamp(point.x, -0.5F, last.x), std::clamp(point.y, -0.5F, last.y)};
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

std::optional<Trace> trace(const network::Network& tracer, const ImageView& photo, const Pose& pose) {
  const cv::Size full(photo.upright_width(), photo.upright_height());
  const cv::Matx23d to_photo = close_up_map(pose);
  const cv::Mat3b close_up = sample_rgb(photo, to_photo, {kCloseUpWidth, kCloseUpHeight});
  const network::Tensor cells = tracer.run(network_input(close_up, to_photo, full));
  const Field mask(cells, kMask, 2);
  const Field before_joint(cells, kBeforeJoint, 1);

  Fingertip finger{kCloseUpPose.tip, kCloseUpPose.direction, 1.4F * kCloseUpPose.width, 0, {}};
  for (int pass = 0; pass < kAxisPasses; ++pass) {
    if (!fit_axis(mask, before_joint, finger)) return {};
  }
  finger.outline = outline_of(mask, finger);

  const float scale = pose.width / kCloseUpPose.width;
  const auto map = [&](cv::Point2f v, double shift) {
    return cv::Point2f(cv::Point2d(to_photo * cv::Vec3d(v.x, v.y, shift)));
  };
  for (cv::Point2f& point : finger.outline) point = map(point, 1);
  finger.tip = map(finger.tip, 1);
  finger.direction = map(finger.direction, 0) / scale;
  finger.length *= scale;
  finger.width *= scale;
  cut_at_frame(finger, full);
  if (finger.length < kLeastSize * scale) return {};
  return Trace{std::move(finger), mean_verdict(cells)};
}

}  // namespace ridgeq::locate
