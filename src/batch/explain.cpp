#include "ridgeq/explain.hpp"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/image/sampling.hpp"
#include "core/ridge/ridge_map.hpp"
#include "opencv/convert.hpp"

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
  cv::Mat3b picture = to_mat(thumbnail(input, size_of(scaled(upright, scale))));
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

// The print, tinted by the confidence of its ridges wherever it shows a finger.
cv::Mat3b quality_map(const cv::Mat1b& print, const RidgeMap& map) {
  const FloatPlane confidence = map_pixels([](const ridge::RidgeCell& cell) { return cell.confidence; }, map.field);
  const auto shows_finger = [](segment::Region region) {
    return region >= segment::Region::unrecoverable ? 1.0F : 0.0F;
  };
  const FloatPlane finger = map_pixels(shows_finger, map.regions);
  const Affine to_cells = map.to_print().inverse();
  const cv::Rect covered(map.box.x, map.box.y, map.box.width, map.box.height);
  cv::Mat3b tinted(print.size());
  for (int y = 0; y < tinted.rows; ++y) {
    for (int x = 0; x < tinted.cols; ++x) {
      cv::Vec3f colour = kPaper;
      if (const Vector cell = to_cells(position(x, y)); covered.contains({x, y})) {
        const float sure = interpolated(confidence, cell);
        colour +=
            (cv::Vec3f(colour_of(sure)) - colour) * std::max(interpolated(finger, cell), std::min(2 * sure, 1.0F));
      }
      tinted(y, x) = colour * (0.7F + 0.3F * print(y, x) / 255);
    }
  }
  return tinted;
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
  const auto in_panel = [&](const cv::Mat& picture) {
    return framed(to_mat(thumbnail(image_view(picture), size_of(size))), panel);
  };
  const cv::Mat3b tinted =
      finger.ridge_map ? quality_map(print, *finger.ridge_map) : quality_map(print, ridge::analyse(grey_view(print)));
  cv::Mat3b column;
  cv::vconcat(std::vector<cv::Mat>{caption(finger, number, panel.width), in_panel(print), in_panel(tinted)}, column);
  return column;
}

}  // namespace

Image explain(const ImageView& input, std::span<const Assessment> fingers, int earlier_fingers) {
  keep_opencv_on_this_thread();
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
