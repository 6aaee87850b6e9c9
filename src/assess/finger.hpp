#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <vector>

#include "prepare/prepare.hpp"
#include "ridgeq/assess.hpp"

namespace ridgeq::pipeline {

/// An image, and what its file says about it.
struct Source {
  explicit Source(const ImageView& image) : image(image) {}
  explicit Source(const Capture& capture) : image(capture.view()), capture(&capture) {}

  ImageView image;
  const Capture* capture = nullptr;  ///< Null for a bare frame.
};

/// One finger of a capture, as a print at 500 ppi. It may share the source's pixels.
struct Finger {
  cv::Mat1b print;
  cv::Mat1b plain;                                   ///< A photo's upright fingertip, not enhanced.
  std::function<cv::Point2f(cv::Point2f)> to_input;  ///< From the print's pixels to the upright input's.
  Assessment assessment;                             ///< All that is known before the print is measured.
  bool is_whole_scan = false;                        ///< Not a photo's fingertip, nor a slap's.
};

/// The caller's word, else the format's, else what the picture looks like.
Input kind_of_input(const Source& source, const AssessOptions& options);

/// A photo's fingertip with its print, its feedback and its place in the photo.
Finger finger_of_photo(const ImageView& photo, const locate::Fingertip& fingertip, prepare::FingertipPrint prepared);

/// Resamples a scanner's print, and splits a slap. Never empty.
std::vector<Finger> fingers_of_print(const Source& source, const AssessOptions& options);

/// Resamples a scanner's image, and leaves it in one piece.
Finger whole_scan(const Source& source, const AssessOptions& options);

/// Gives fingers, in order across the hand, the ISO positions that the options imply.
void name_fingers(std::vector<Finger>& fingers, bool mirrored, const AssessOptions& options);

}  // namespace ridgeq::pipeline
