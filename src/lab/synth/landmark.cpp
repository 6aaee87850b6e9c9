#include "lab/synth/landmark.hpp"

#include <opencv2/core.hpp>
#include <optional>

namespace ridgeq::synth {
namespace {

/// Newton's method, with the step halved for as long as it overshoots.
std::optional<cv::Point2f> invert(const SkinMap& to_skin, cv::Point2f target, cv::Point2f at) {
  constexpr float kTolerance = 0.05F;
  for (int round = 0; round < 12; ++round) {
    const cv::Point2f miss = target - to_skin(at);
    if (cv::norm(miss) < kTolerance) return at;
    cv::Point2f step = jacobian(to_skin, at).inv() * miss;
    for (int halving = 0; halving < 4 && cv::norm(target - to_skin(at + step)) > cv::norm(miss); ++halving) step /= 2;
    at += step;
  }
  return std::nullopt;
}

}  // namespace

cv::Matx22f jacobian(const SkinMap& to_skin, cv::Point2f at) {
  const cv::Point2f by_x = to_skin(at + cv::Point2f(0.5F, 0)) - to_skin(at - cv::Point2f(0.5F, 0));
  const cv::Point2f by_y = to_skin(at + cv::Point2f(0, 0.5F)) - to_skin(at - cv::Point2f(0, 0.5F));
  return {by_x.x, by_y.x, by_x.y, by_y.y};
}

std::vector<Landmark> project(const std::vector<Landmark>& landmarks, const SkinMap& to_skin, cv::Point2f start,
                              const cv::Mat1b& mask) {
  std::vector<Landmark> shown;
  for (const Landmark& landmark : landmarks) {
    const std::optional<cv::Point2f> at = invert(to_skin, landmark.at, start);
    if (!at || !cv::Rect({}, mask.size()).contains(*at) || mask(cv::Point(*at)) == 0) continue;
    cv::Point2f direction = jacobian(to_skin, *at).inv() * landmark.direction;
    if (landmark.is_minutia()) direction /= cv::norm(direction);
    shown.push_back({*at, direction, landmark.type});
  }
  return shown;
}

}  // namespace ridgeq::synth
