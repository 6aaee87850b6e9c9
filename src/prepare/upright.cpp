#include "prepare/upright.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/sampling.hpp"

namespace ridgeq::prepare {
namespace {

constexpr int kWidth = UprightFingertip::kFingerWidth;

// Sizes in finger widths.
constexpr float kCropWidth = 1.1F;
constexpr float kShortestCrop = 0.4F;
constexpr float kLongestCrop = 1.45F;
constexpr float kShortestPad = 1.3F;
constexpr float kPadHalfWidth = 0.47F;
constexpr float kRim = 0.04F;

void fill(cv::Mat1b& mask, const std::vector<cv::Point2f>& polygon, const cv::Matx23d& to_mask) {
  std::vector<cv::Point> corners;
  corners.reserve(polygon.size());
  for (const cv::Point2f& point : polygon) corners.emplace_back(transformed(to_mask, point));
  if (!corners.empty()) cv::fillPoly(mask, corners, 255);
}

}  // namespace

UprightFingertip turn_upright(const ImageView& photo, const locate::Fingertip& fingertip) {
  const float step = fingertip.width / kWidth;
  const float length = std::clamp(fingertip.length / fingertip.width, kShortestCrop, kLongestCrop);
  const cv::Size size(cvRound(kCropWidth * kWidth), cvRound(length * kWidth));
  const cv::Point2f down = -fingertip.direction * step;
  const cv::Point2f right = cv::Point2f(down.y, -down.x) * (photo.mirrored ? -1 : 1);
  const cv::Point2f origin = fingertip.tip - right * ((size.width - 1) / 2.0F);

  UprightFingertip upright;
  upright.to_photo = cv::Matx23d(right.x, down.x, origin.x, right.y, down.y, origin.y);
  upright.grey = sample_grey(photo, upright.to_photo, size);

  cv::Matx23d from_photo;
  cv::invertAffineTransform(upright.to_photo, from_photo);
  const float last_x = photo.upright_width() - 1.0F;
  const float last_y = photo.upright_height() - 1.0F;
  std::vector<cv::Point2f> outline = fingertip.outline;
  for (cv::Point2f& point : outline) point = {std::clamp(point.x, 0.0F, last_x), std::clamp(point.y, 0.0F, last_y)};
  upright.mask = cv::Mat1b::zeros(size);
  fill(upright.mask, outline, from_photo);
  return upright;
}

cv::Mat1b pad_mask(const UprightFingertip& fingertip) {
  const int rim = cvRound(kRim * kWidth);
  cv::Mat1b pad;
  cv::erode(fingertip.mask, pad, cv::Mat1b::ones(2 * rim + 1, 2 * rim + 1), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  const float half_length = std::max<float>(pad.rows, kShortestPad * kWidth) / 2;
  for (int y = 0; y < pad.rows; ++y) {
    const float below_middle = std::max(0.0F, y / half_length - 1);
    const float half_width = kPadHalfWidth * kWidth * std::sqrt(1 - below_middle * below_middle);
    const int outside = std::max(0, cvRound(fingertip.axis() - half_width));
    std::fill_n(pad[y], outside, 0);
    std::fill_n(pad[y] + pad.cols - outside, outside, 0);
  }
  return pad;
}

}  // namespace ridgeq::prepare
