#include "scan/scan.hpp"

#include <array>
#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "scan/resolution.hpp"
#include "scan/slap.hpp"

namespace ridgeq::scan {
namespace {

constexpr double kTolerance = 0.02;  // What ANSI/NIST-ITL allows a scanner of 500 ppi.

std::optional<Resolution> stated_resolution(const Capture& capture) {
  if (!capture.ppi || *capture.ppi < kLowestPpi || *capture.ppi > kHighestPpi) return {};
  const bool of_record = capture.origin.record_density.known_ppi().has_value();
  const Density& density = of_record ? capture.origin.record_density : capture.origin.density;
  double aspect = density.y / density.x;
  if (!(aspect >= 0.25 && aspect <= 4)) aspect = 1;
  const PpiSource source = of_record ? PpiSource::record : PpiSource::file;
  if (capture.orientation >= Orientation::transpose) return Resolution{*capture.ppi * aspect, source, 1 / aspect};
  return Resolution{*capture.ppi, source, aspect};
}

double standard_length(int pixels, double ppi) {
  return std::abs(ppi / kStandardPpi - 1) <= kTolerance ? pixels
                                                        : std::max(1.0, std::round(pixels * kStandardPpi / ppi));
}

cv::Mat1b resampled(const cv::Mat1b& grey, cv::Size size) {
  if (size == grey.size()) return grey;
  // Averaging prevents aliasing, but would only blur a picture that hardly shrinks.
  const bool shrinks = grey.cols > 1.4 * size.width || grey.rows > 1.4 * size.height;
  cv::Mat1b result;
  cv::resize(grey, result, size, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_CUBIC);
  return result;
}

}  // namespace

std::string_view code(PpiSource source) {
  constexpr std::array<std::string_view, 5> kCodes{"given", "record", "file", "assumed", "estimated"};
  return kCodes.at(static_cast<std::size_t>(source));
}

Facts facts_of(const Capture& capture, std::optional<double> given_ppi, std::optional<int> given_position) {
  return {given_ppi ? Resolution{*given_ppi, PpiSource::given} : stated_resolution(capture),
          given_position ? given_position : capture.position, capture.slap};
}

std::vector<cv::Point2f> Finger::outline() const {
  const double right = print.cols - 0.5;
  const double bottom = print.rows - 0.5;
  std::vector<cv::Point2f> corners;
  for (const cv::Vec3d& corner : {cv::Vec3d(-0.5, -0.5, 1), {right, -0.5, 1}, {right, bottom, 1}, {-0.5, bottom, 1}}) {
    corners.emplace_back(cv::Point2d(to_input * corner));
  }
  return corners;
}

Scan prints_of(const cv::Mat1b& grey, const Facts& facts) {
  keep_opencv_on_this_thread();
  Scan scan{facts.resolution ? *facts.resolution : infer_resolution(grey), {}};
  const cv::Size2d size(standard_length(grey.cols, scan.resolution.ppi),
                        standard_length(grey.rows, scan.resolution.ppi * scan.resolution.aspect));
  if (!(size.area() <= kMaxScanPixels)) return scan;

  const cv::Mat1b standard = resampled(grey, size);
  const cv::Vec2d step(grey.cols / size.width, grey.rows / size.height);
  if (!facts.keep_whole) scan.fingers = split_slap(standard, facts, step);
  if (scan.fingers.empty()) scan.fingers.push_back({.print = standard, .position = facts.position, .is_whole = true});
  for (Finger& finger : scan.fingers) {
    for (int axis = 0; axis < 2; ++axis) {
      for (int i = 0; i < 3; ++i) finger.to_input(axis, i) *= step[axis];
      finger.to_input(axis, 2) += (step[axis] - 1) / 2;
    }
  }
  return scan;
}

}  // namespace ridgeq::scan
