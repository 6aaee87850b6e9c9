#include "lab/report/thumbnail.hpp"

#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "image/sampling.hpp"

namespace ridgeq::report {
namespace {

constexpr double kLongerSide = 256;
constexpr int kJpegQuality = 80;

std::vector<std::uint8_t> shrunk(const ImageView& image, const std::vector<Point>& outline) {
  std::vector<cv::Point2f> points;
  for (const Point& point : outline) points.emplace_back(point.x, point.y);
  const cv::Rect whole(0, 0, image.upright_width(), image.upright_height());
  cv::Rect box = points.empty() ? whole : cv::boundingRect(points) & whole;
  if (box.empty()) box = whole;
  const double step = std::max(1.0, std::max(box.width, box.height) / kLongerSide), inset = (step - 1) / 2;
  const cv::Size size(std::max(1, cvRound(box.width / step)), std::max(1, cvRound(box.height / step)));
  return encode_jpeg(image_view(sample_rgb(image, {step, 0, box.x + inset, 0, step, box.y + inset}, size)),
                     kJpegQuality);
}

/// A file's images. A pipe cannot be read twice, and a file may be gone by now.
std::vector<Decoded> read_again(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return {};
  try {
    return decode(read_file(path));
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

std::vector<std::uint8_t> thumbnail_of(const Listed& listed) {
  keep_opencv_on_this_thread();
  const Assessment& assessment = listed.assessment;
  // A photo shows what went wrong better than the print that was made from it.
  if (assessment.input == Input::photo || !assessment.print) {
    const std::vector<Decoded> images = read_again(listed.path);
    if (images.size() == 1 && images[0].status == DecodeStatus::ok)
      return shrunk(images[0].capture.view(), assessment.outline);
  }
  return assessment.print ? shrunk(assessment.print->view(), {}) : std::vector<std::uint8_t>();
}

}  // namespace ridgeq::report
