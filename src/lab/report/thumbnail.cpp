#include "lab/report/thumbnail.hpp"

#include <opencv2/imgproc.hpp>

#include "opencv/convert.hpp"

namespace ridgeq::report {
namespace {

constexpr double kLongerSide = 256;
constexpr int kJpegQuality = 80;

cv::Mat3b shrunk(const ImageView& image, const std::vector<Point>& outline) {
  std::vector<cv::Point2f> points;
  for (const Point& point : outline) points.emplace_back(point.x, point.y);
  const cv::Rect whole(0, 0, image.upright_width(), image.upright_height());
  cv::Rect box = points.empty() ? whole : cv::boundingRect(points) & whole;
  if (box.empty()) box = whole;
  const double step = std::max(1.0, std::max(box.width, box.height) / kLongerSide);
  const cv::Size size(std::max(1, cvRound(box.width / step)), std::max(1, cvRound(box.height / step)));
  return to_mat(sample_rgb(image, Affine{position(box.x, box.y)} * Affine::rescaling(step, step), size_of(size)));
}

/// The picture in a file of one image. A pipe cannot be read twice, and a file may be gone by now.
cv::Mat3b read_again(const Listed& listed) try {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(listed.path, absent)) return {};
  cv::Mat3b picture;
  int images = 0;
  decode_each(read_file(listed.path), {}, [&](const Decoded& image) {
    if (++images == 1 && image.status == DecodeStatus::ok)
      picture = shrunk(image.capture.view(), listed.assessment.outline);
  });
  return images == 1 ? picture : cv::Mat3b();
} catch (const Error&) {
  return {};
}

}  // namespace

std::shared_ptr<const Image> small_print(const Image& print) {
  return std::make_shared<const Image>(to_image(shrunk(print.view(), {})));
}

std::vector<std::uint8_t> thumbnail_of(const Listed& listed) {
  keep_opencv_on_this_thread();
  const Assessment& assessment = listed.assessment;
  // A photo shows what went wrong better than the print that was made from it.
  const cv::Mat3b picture = assessment.input == Input::photo || !assessment.print ? read_again(listed) : cv::Mat3b();
  if (!picture.empty()) return encode_jpeg(image_view(picture), kJpegQuality);
  return assessment.print ? encode_jpeg(assessment.print->view(), kJpegQuality) : std::vector<std::uint8_t>();
}

}  // namespace ridgeq::report
