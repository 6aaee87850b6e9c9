#include "lab/synth/finger_pose.hpp"

#include <bit>

namespace ridgeq::synth {

std::vector<cv::Point2f> FingerPose::outline(float along) const {
  constexpr int kSteps = 24;
  std::vector<cv::Point2f> half;  // Across and along.
  for (int step = 0; step < kSteps; ++step) {
    const float here = mix(along, length - cap, static_cast<float>(step) / kSteps);
    half.emplace_back(radius_at(here), here);
  }
  for (int step = 0; step < kSteps; ++step) {
    const float angle = kPi / 2 * static_cast<float>(step) / kSteps;
    const float here = length - cap + cap * std::sin(angle);
    half.emplace_back(radius_at(here) * std::cos(angle), here);
  }
  std::vector<cv::Point2f> points;
  for (const cv::Point2f point : half) points.push_back(in_photo(-point.x, point.y));
  points.push_back(in_photo(0, length));
  for (auto point = half.rbegin(); point != half.rend(); ++point) points.push_back(in_photo(point->x, point->y));
  return points;
}

FingerPose shape_of(const Master& master) {
  Random random(std::bit_cast<std::uint32_t>(master.width), {std::bit_cast<std::uint32_t>(master.period)});
  FingerPose pose;
  pose.radius = master.width / 2;
  pose.length = master.length;
  pose.cap = pose.radius * random.uniform(0.8F, 1.1F);
  pose.taper = random.uniform(0.03F, 0.24F);
  pose.belly = random.uniform(0.02F, 0.11F);
  pose.waist = random.uniform(0.005F, 0.035F);
  pose.lean = random.within(20);
  return pose;
}

locate::Fingertip fingertip_of(const FingerPose& pose, cv::Size size) {
  locate::Fingertip fingertip;
  fingertip.tip = as_vector(pose.in_photo(0, pose.length));
  const Vector axis = fingertip.tip - as_vector(pose.joint);
  fingertip.length = length(axis);
  fingertip.direction = axis / fingertip.length;
  fingertip.width = 2 * pose.scale * pose.radius_at(0.45F * pose.length);
  for (const cv::Point2f point : pose.outline(0)) {
    fingertip.outline.push_back({std::clamp(point.x, 0.F, static_cast<float>(size.width - 1)),
                                 std::clamp(point.y, 0.F, static_cast<float>(size.height - 1))});
  }
  return fingertip;
}

}  // namespace ridgeq::synth
