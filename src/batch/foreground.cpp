// A capture's segmentation, in the input's own pixels.

#include <opencv2/imgproc.hpp>

#include "assess/pipeline.hpp"
#include "core/image/sampling.hpp"
#include "core/segment/segment.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/segment.hpp"

namespace ridgeq {
namespace {

using segment::Region;

constexpr int kFractionBits = 4;

cv::Point fixed_point(Vector point) { return as_point(point) * (1 << kFractionBits); }

bool is_the_input(const pipeline::FoundFinger& finger, cv::Size input) {
  const Vector corner = position(input.width, input.height);
  return finger.print().size() == size_of(input) && finger.to_input({}) == Vector() &&
         finger.to_input(corner) == corner;
}

/// Carries a mask from the print to the input by its outlines, since a photo's mapping has no inverse to sample by.
cv::Mat1b in_input(const cv::Mat1b& mask, const pipeline::FoundFinger& finger, cv::Size input) {
  if (is_the_input(finger, input)) return mask;
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(mask, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  const auto to_the_edge = [](int place, int size) {
    return static_cast<float>(place) + (place == size - 1 ? 0.5F : 0) - (place == 0 ? 0.5F : 0);
  };
  for (std::vector<cv::Point>& outline : outlines) {
    for (cv::Point& at : outline) {
      at = fixed_point(finger.to_input({to_the_edge(at.x, mask.cols), to_the_edge(at.y, mask.rows)}));
    }
  }
  cv::Mat1b moved(input, 0);
  if (!outlines.empty()) cv::fillPoly(moved, outlines, 255, cv::LINE_8, kFractionBits);
  return moved;
}

/// Draws each region in its tint, and strokes along the foreground's ridges.
class RegionPicture {
 public:
  explicit RegionPicture(cv::Size size) : regions_(size, 0), strokes_(size, 0) {}

  void add(const segment::Segmentation& blocks, const pipeline::FoundFinger& finger) {
    const cv::Mat1b regions = to_mat(blocks.regions());
    for (const Region region : {Region::residue, Region::unrecoverable, Region::foreground}) {
      const auto rank = static_cast<int>(region);
      regions_.setTo(rank, in_input(regions >= rank, finger, regions_.size()) & (regions_ < rank));
    }
    for (int row = 0; row < blocks.finger.height(); row += 2) {
      for (int column = 0; column < blocks.finger.width(); column += 2) {
        if (blocks.region(column, row) == Region::foreground) stroke(blocks, finger, row, column);
      }
    }
  }

  [[nodiscard]] Image over(const cv::Mat1b& grey) const {
    const std::array<cv::Vec3f, 4> tints{{{0.7F, 0.82F, 1}, {1, 0.5F, 0.5F}, {1, 0.9F, 0.25F}, {1, 1, 1}}};
    const cv::Vec3b green(0, 190, 60);
    cv::Mat3b colours(grey.size());
    for (int y = 0; y < grey.rows; ++y) {
      for (int x = 0; x < grey.cols; ++x) {
        // Black is lifted, so that the tints show on it.
        colours(y, x) = strokes_(y, x) != 0 ? green : cv::Vec3b(tints.at(regions_(y, x)) * (51 + 0.8F * grey(y, x)));
      }
    }
    return to_image(colours);
  }

 private:
  void stroke(const segment::Segmentation& blocks, const pipeline::FoundFinger& finger, int row, int column) {
    const Vector centre = blocks.to_print()(position(column, row));
    const Vector half = 5.5F * unit_at(blocks.orientation(column, row));
    const Vector from = finger.to_input(centre - half);
    const Vector to = finger.to_input(centre + half);
    const int thickness = std::max(1, rounded(length(to - from) / 10));
    cv::line(strokes_, fixed_point(from), fixed_point(to), 255, thickness, cv::LINE_8, kFractionBits);
  }

  cv::Mat1b regions_;
  cv::Mat1b strokes_;
};

Foreground foreground_of(const pipeline::Source& source, AssessOptions input, const SegmentOptions& options) {
  // Segmenting is for prints, and a dim one could pass for a photo.
  if (!input.input && source.image.format == PixelFormat::grey) input.input = Input::print;
  keep_opencv_on_this_thread();
  auto [kind, fingers, too_large] = pipeline::find_fingers(source, input);
  if (!too_large.empty()) throw TooLarge(too_large);
  const cv::Size size(source.image.upright_width(), source.image.upright_height());
  // A slap's tips are judged apart, so that a faint one is not taken for residue, and its lower joints with the whole.
  if (kind == Input::print && !fingers.front().scanned.is_whole)
    fingers.push_back(std::move(pipeline::fingers_of_print(source, input, /*keep_whole=*/true).front()));

  cv::Mat1b mask(size, 0);
  std::optional<RegionPicture> picture;
  if (options.picture) picture.emplace(size);
  for (const pipeline::FoundFinger& finger : fingers) {
    const segment::Segmentation blocks =
        segment::segment_print(finger.print(), options.method, options.segmenter.value_or(Segmenter::built_in()));
    mask |= in_input(as_mat(blocks.mask()), finger, size);
    if (picture) picture->add(blocks, finger);
  }
  return {to_image(mask), picture ? picture->over(upright_mat(source.image)) : Image(), cv::countNonZero(mask) > 0};
}

}  // namespace

Foreground find_foreground(const ImageView& image, const AssessOptions& input, const SegmentOptions& options) {
  return foreground_of(pipeline::Source(image), input, options);
}

Foreground find_foreground(const Capture& capture, const AssessOptions& input, const SegmentOptions& options) {
  return foreground_of(pipeline::Source(capture), input, options);
}

}  // namespace ridgeq
