#include "ridgeq/explain.hpp"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "image/ridge_flow.hpp"
#include "image/sampling.hpp"

namespace ridgeq {
namespace {

constexpr int kPanelHeight = 400;
constexpr int kCaptionHeight = 64;
constexpr int kHeight = 2 * kPanelHeight + kCaptionHeight;
constexpr int kWidestInput = 1400;
constexpr int kNarrowestColumn = 260;
constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;

const cv::Vec3b kPaper(255, 255, 255);
const cv::Vec3b kInk(30, 30, 30);

// From orange through pale yellow to blue, which colour-blind people can tell apart.
cv::Vec3b colour_of(float quality) {
  const cv::Vec3f poor(215, 75, 20), fair(250, 225, 130), good(45, 130, 215);
  const float t = 2 * std::clamp(quality, 0.0F, 1.0F);
  return t < 1 ? poor + (fair - poor) * t : fair + (good - fair) * (t - 1);
}

std::vector<cv::Point> scaled_outline(const Assessment& finger, double scale) {
  std::vector<cv::Point> outline;
  for (const Point& point : finger.outline) outline.emplace_back(cvRound(point.x * scale), cvRound(point.y * scale));
  return outline;
}

cv::Size scaled(cv::Size size, double scale) {
  return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

// Centred on paper.
cv::Mat3b framed(const cv::Mat3b& picture, cv::Size size) {
  cv::Mat3b frame(size, kPaper);
  picture.copyTo(frame(cv::Rect(cv::Point((size - picture.size()) / 2), picture.size())));
  return frame;
}

cv::Mat3b outlined_input(const ImageView& input, std::span<const Assessment> fingers, int earlier_fingers) {
  const cv::Size upright(input.upright_width(), input.upright_height());
  const double scale = std::min(double{kHeight} / upright.height, double{kWidestInput} / upright.width);
  cv::Mat3b picture = thumbnail(input, scaled(upright, scale));
  for (const Assessment& finger : fingers) {
    if (!finger.finger) continue;
    const std::vector<cv::Point> outline = scaled_outline(finger, scale);
    const cv::Vec3b colour = colour_of(finger.score.value_or(0) / 100.0F);
    cv::polylines(picture, outline, true, colour, 3, cv::LINE_AA);
    const cv::Rect box = cv::boundingRect(outline);
    const cv::Point centre = (box.tl() + box.br()) / 2;
    cv::circle(picture, centre, 20, kPaper, cv::FILLED, cv::LINE_AA);
    const std::string number = std::to_string(earlier_fingers + *finger.finger);
    const cv::Size text = cv::getTextSize(number, kFont, 0.8, 2, nullptr);
    cv::putText(picture, number, centre + cv::Point(-text.width, text.height) / 2, kFont, 0.8, kInk, 2, cv::LINE_AA);
  }
  return framed(picture, {picture.cols, kHeight});
}

// The print, tinted by how strong and how parallel its ridges are.
cv::Mat3b quality_map(const cv::Mat1b& print) {
  constexpr float kHalfStrongEnergy = kFlowCell * kFlowCell * 30 * 30;
  constexpr float kCleanCoherence = 0.85F;
  cv::Mat1f samples;
  cv::copyMakeBorder(cv::Mat1f(print), samples, 0, -print.rows & (kFlowCell - 1), 0, -print.cols & (kFlowCell - 1),
                     cv::BORDER_REPLICATE);
  const RidgeFlow flow = RidgeFlow::of(samples).smoothed(10);
  const cv::Mat1f quality =
      cells_to_pixels(flow.directed_energy() / (flow.energy + kHalfStrongEnergy) / kCleanCoherence);
  const cv::Mat1f darkness = cells_to_pixels(blur_cells(cell_means(255 - samples), 6));
  cv::Mat3b map(print.size());
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      const float tint = std::min(darkness(y, x) / 24, 1.0F);
      const cv::Vec3f colour = cv::Vec3f(colour_of(quality(y, x))) * tint + cv::Vec3f(kPaper) * (1 - tint);
      map(y, x) = colour * (0.7F + 0.3F * print(y, x) / 255);
    }
  }
  return map;
}

cv::Mat3b caption(const Assessment& finger, int number, int width) {
  cv::Mat3b strip(kCaptionHeight, width, kPaper);
  std::vector<std::string_view> codes;
  for (const Feedback feedback : finger.feedback) codes.push_back(code(feedback));
  const std::string title = finger.score ? fmt::format("{}: score {}", number, *finger.score) : std::to_string(number);
  cv::putText(strip, title, {14, 28}, kFont, 0.8, kInk, 2, cv::LINE_AA);
  cv::putText(strip, fmt::format("{}", fmt::join(codes, ", ")), {14, 54}, kFont, 0.55, kInk, 1, cv::LINE_AA);
  return strip;
}

cv::Mat3b finger_column(const Assessment& finger, int number) {
  const cv::Mat1b print = as_mat(finger.print->view());
  const cv::Size size = scaled(print.size(), std::min(1.0, double{kPanelHeight} / std::max(print.rows, print.cols)));
  const cv::Size panel(std::max(size.width, kNarrowestColumn), kPanelHeight);
  cv::Mat3b column;
  cv::vconcat(
      std::vector<cv::Mat>{caption(finger, number, panel.width), framed(thumbnail(finger.print->view(), size), panel),
                           framed(thumbnail(image_view(quality_map(print)), size), panel)},
      column);
  return column;
}

}  // namespace

Image explain(const ImageView& input, std::span<const Assessment> fingers, int earlier_fingers) {
  std::vector<cv::Mat> columns{outlined_input(input, fingers, earlier_fingers)};
  for (const Assessment& finger : fingers) {
    if (finger.finger && finger.print) columns.push_back(finger_column(finger, earlier_fingers + *finger.finger));
  }
  cv::Mat picture;
  cv::hconcat(columns, picture);
  return to_image(picture);
}

Image finger_mask(const ImageView& input, const Assessment& finger) {
  Image mask(input.upright_width(), input.upright_height(), PixelFormat::grey);
  cv::Mat pixels = as_mat(mask.view());
  pixels = 0;
  if (!finger.outline.empty()) cv::fillPoly(pixels, scaled_outline(finger, 1), 255);
  return mask;
}

}  // namespace ridgeq
