// From blocks to pixels.

#include <opencv2/imgproc.hpp>

#include "segment/segment.hpp"

namespace ridgeq::segment {
namespace {

/// 255 where `sureness`, interpolated between the blocks' centres, is positive.
cv::Mat1b where_positive(const Segmentation& blocks, const cv::Mat1f& sureness) {
  cv::Mat1b result(blocks.size, 0);
  if (sureness.empty()) return result;
  cv::Mat1b levels;
  sureness.convertTo(levels, CV_8U, 32, 127.5);
  cv::Mat1b enlarged;
  cv::resize(levels, enlarged, levels.size() * kBlock);
  const cv::Rect covered = blocks.covered();
  cv::threshold(enlarged(covered - blocks.origin), result(covered), 127, 255, cv::THRESH_BINARY);
  return result;
}

}  // namespace

cv::Mat1b Segmentation::mask() const {
  return where_positive(*this, finger.empty() ? finger : cv::Mat1f(cv::min(finger, readable)));
}

cv::Mat1b Segmentation::regions() const {
  cv::Mat1b regions(size, static_cast<std::uint8_t>(Region::background));
  regions.setTo(static_cast<int>(Region::residue), where_positive(*this, residue));
  regions.setTo(static_cast<int>(Region::unrecoverable), where_positive(*this, finger));
  regions.setTo(static_cast<int>(Region::foreground), mask());
  return regions;
}

}  // namespace ridgeq::segment
