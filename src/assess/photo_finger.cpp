#include "assess/feedback/photo_feedback.hpp"
#include "assess/finger.hpp"
#include "image/sampling.hpp"
#include "locate/locate.hpp"
#include "prepare/prepare.hpp"

namespace ridgeq::pipeline {

Finger finger_of_photo(const ImageView& photo, const locate::Fingertip& fingertip, prepare::FingertipPrint prepared) {
  Finger finger;
  finger.print = prepared.print;
  finger.plain = prepared.crop;
  finger.assessment.feedback = feedback::for_photo(feedback::measure_photo(photo, fingertip, prepared));
  finger.assessment.ppi = std::round(prepared.photo_ppi);
  finger.assessment.ppi_source = prepared.scaled_by_ridges ? "ridge_period" : "finger_width";
  for (const cv::Point2f& point : fingertip.outline) finger.assessment.outline.push_back({point.x, point.y});
  finger.to_input = [unrolling = std::move(prepared.unrolling), to_photo = prepared.crop_to_photo](cv::Point2f point) {
    return transformed(to_photo, unrolling.to_crop(point));
  };
  return finger;
}

}  // namespace ridgeq::pipeline
