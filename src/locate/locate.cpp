#include "locate/locate.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "image/sampling.hpp"

namespace ridgeq::locate {
namespace {

constexpr float kThumbnailSide = 256;
constexpr float kLengthInWidths = 1.6F;

/// What is redder than the rest, or brighter in a grey picture.
cv::Mat1b skin_mask(const cv::Mat3b& rgb) {
  cv::Mat1b redness(rgb.size());
  std::transform(rgb.begin(), rgb.end(), redness.begin(), [](const cv::Vec3b& c) {
    return cv::saturate_cast<uchar>(std::min(600 * (c[0] - c[1]) / (c[0] + c[1] + 40), 90));
  });
  if (cv::mean(redness)[0] < 1) cv::cvtColor(rgb, redness, cv::COLOR_RGB2GRAY);
  cv::Mat1b mask;
  cv::GaussianBlur(redness, redness, {5, 5}, 0);
  cv::threshold(redness, mask, 0, 255, cv::THRESH_OTSU);
  cv::morphologyEx(mask, mask, cv::MORPH_OPEN, cv::Mat1b::ones(5, 5));
  return mask;
}

/// The part of `contour` within `length` of the tip, and the axis through its middle.
Fingertip cut(const std::vector<cv::Point>& contour, cv::Point2f tip, cv::Point2f direction, float width) {
  Fingertip finger{tip, direction, 0, width, {}, 0.5F};
  for (int pass = 0; pass < 4; ++pass) {
    finger.outline.clear();
    finger.length = 0;
    const cv::Point2f across(-finger.direction.y, finger.direction.x);
    for (const cv::Point2f point : contour) {
      const float along = (finger.tip - point).dot(finger.direction);
      if (along > kLengthInWidths * width || std::abs((point - finger.tip).dot(across)) > width) continue;
      finger.outline.push_back(point);
      finger.length = std::max(finger.length, along);
    }
    const cv::Moments m = cv::moments(finger.outline);
    if (m.m00 < 1) break;
    const double angle = std::atan2(2 * m.mu11, m.mu20 - m.mu02) / 2;
    const cv::Point2f axis(cv::Point2d(std::cos(angle), std::sin(angle)));
    const cv::Point2f centre(cv::Point2d(m.m10, m.m01) / m.m00);
    finger.direction = axis.dot(finger.direction) > 0 ? axis : -axis;
    float reach = 0;
    for (const cv::Point2f point : finger.outline) reach = std::max(reach, (point - centre).dot(finger.direction));
    finger.tip = centre + reach * finger.direction;
  }
  return finger;
}

}  // namespace

std::vector<Fingertip> find_fingertips(const ImageView& photo) {
  keep_opencv_on_this_thread();
  const cv::Size2f full(photo.upright_width(), photo.upright_height());
  const float scale = std::max(full.width, full.height) / kThumbnailSide;
  const cv::Size size(std::max(8, cvRound(full.width / scale)), std::max(8, cvRound(full.height / scale)));
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(skin_mask(thumbnail(photo, size)), contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  if (contours.empty()) return {};
  const auto& contour = *std::ranges::max_element(contours, {}, [](const auto& c) { return cv::contourArea(c); });

  // The finger comes in where it touches the frame most, and its tip is the point farthest from there.
  cv::Point2f entry;
  int touching = 0;
  for (const cv::Point point : contour) {
    if (cv::Rect(1, 1, size.width - 2, size.height - 2).contains(point)) continue;
    entry += cv::Point2f(point);
    ++touching;
  }
  if (touching == 0 || cv::contourArea(contour) > 0.95 * size.area()) return {};
  entry /= touching;
  const cv::Point2f tip = *std::ranges::max_element(contour, {}, [&](cv::Point2f p) { return cv::norm(p - entry); });

  cv::Mat1b hand = cv::Mat1b::zeros(size);
  cv::fillPoly(hand, std::vector{contour}, 255);
  cv::Mat1f depth;
  cv::distanceTransform(hand, depth, cv::DIST_L2, 5);
  cv::Point2f pad = entry;
  float radius = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (depth(y, x) <= radius || cv::norm(cv::Point2f(x, y) - tip) > 2.2 * depth(y, x)) continue;
      radius = depth(y, x);
      pad = cv::Point2f(x, y);
    }
  }
  if (radius < 3 || pad == tip) return {};

  Fingertip finger = cut(contour, tip, (tip - pad) / cv::norm(tip - pad), 2 * radius);
  if (finger.outline.size() < 8) return {};
  const auto enlarge = [&](cv::Point2f p) { return (p + cv::Point2f(0.5F, 0.5F)) * scale - cv::Point2f(0.5F, 0.5F); };
  std::ranges::transform(finger.outline, finger.outline.begin(), enlarge);
  finger.tip = enlarge(finger.tip);
  finger.length *= scale;
  finger.width *= scale;
  return {finger};
}

}  // namespace ridgeq::locate
