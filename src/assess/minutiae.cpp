#include "assess/minutiae.hpp"

#include <numbers>

#include "assess/pipeline.hpp"
#include "image/opencv.hpp"
#include "measures/sample.hpp"
#include "minutiae/extract.hpp"
#include "segment/recover.hpp"

namespace ridgeq {
namespace {

constexpr float kRadiansPerStep = std::numbers::pi_v<float> / 128;

FoundMinutia as_found(const minutiae::Minutia& minutia) {
  return {minutia.x, minutia.y, minutia.angle, minutia.quality, static_cast<int>(minutia.type), 1, {}};
}

FoundMinutia in_input(FoundMinutia minutia, const pipeline::Finger& finger) {
  const cv::Point2f place(minutia.x, minutia.y);
  const cv::Point2f heading(std::cos(minutia.angle * kRadiansPerStep), -std::sin(minutia.angle * kRadiansPerStep));
  const cv::Point2f moved = finger.to_input(place);
  const cv::Point2f turned = finger.to_input(place + 4 * heading) - moved;
  minutia.x = cvRound(moved.x);
  minutia.y = cvRound(moved.y);
  minutia.angle = cvRound(std::atan2(-turned.y, turned.x) / kRadiansPerStep) & 255;
  return minutia;
}

std::vector<FoundMinutia> minutiae_of(const pipeline::Finger& finger, const MinutiaeOptions& options) {
  std::vector<FoundMinutia> found;
  const GreyView print = grey_view(finger.print);
  if (options.cropped) {
    measures::Sample sample(print);
    for (const minutiae::Minutia& minutia : sample.minutiae()) found.push_back(as_found(minutia));
    return found;
  }
  const std::vector<minutiae::Minutia> all =
      options.segment ? foreground_minutiae(print, segment::segment_print(print, options.method))
                      : minutiae::extract_whole(print);
  for (const minutiae::Minutia& minutia : all) found.push_back(in_input(as_found(minutia), finger));
  return found;
}

std::vector<FoundMinutia> minutiae_of(const pipeline::Source& source, const AssessOptions& input,
                                      const MinutiaeOptions& options) {
  std::vector<FoundMinutia> found;
  add_minutiae(source, input, options, found);
  return found;
}

}  // namespace

int pipeline::add_minutiae(const Source& source, const AssessOptions& input, const MinutiaeOptions& options,
                           std::vector<FoundMinutia>& found) {
  if (options.cropped && options.segment) throw Error("NFIQ 2's own list is never segmented; ask for one or the other");
  int fingers = 0;
  for (const Finger& finger : find_fingers(source, input).fingers) {
    ++fingers;
    for (FoundMinutia& minutia : minutiae_of(finger, options)) {
      minutia.finger = fingers;
      minutia.position = finger.assessment.position;
      found.push_back(minutia);
    }
  }
  return fingers;
}

std::vector<FoundMinutia> find_minutiae(const ImageView& image, const AssessOptions& input,
                                        const MinutiaeOptions& options) {
  return minutiae_of(pipeline::Source(image), input, options);
}

std::vector<FoundMinutia> find_minutiae(const Capture& capture, const AssessOptions& input,
                                        const MinutiaeOptions& options) {
  return minutiae_of(pipeline::Source(capture), input, options);
}

}  // namespace ridgeq
