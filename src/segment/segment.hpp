#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "image/plane.hpp"
#include "ridgeq/segmenter.hpp"

namespace ridgeq::segment {

/// The side of a block, in pixels at 500 ppi.
inline constexpr int kBlock = 8;

enum class Region : std::uint8_t {
  background,
  residue,        ///< Ridges that an earlier finger left.
  unrecoverable,  ///< The finger, where its ridges cannot be read.
  foreground
};

/// What a print's blocks show. The blocks cover the print without its white frame; each matrix has a value for each.
struct Segmentation {
  cv::Size size;     ///< Of the print.
  cv::Point origin;  ///< The first block's top left pixel.

  cv::Mat1f response;     ///< From 0 to 1: the smoothed response to the best orientation.
  cv::Mat1f orientation;  ///< Of the ridges, from 0 to pi, from +x towards +y, which points down.
  cv::Mat1f grey;         ///< The mean grey level.
  cv::Mat1f amplitude;    ///< From ridge to valley, in grey levels.

  // Each is positive where it holds, and the more so the surer.
  cv::Mat1f finger;    ///< The finger touches here.
  cv::Mat1f readable;  ///< If it does, its ridges can be recovered.
  cv::Mat1f residue;   ///< If it does not, an earlier finger's ridges show.

  // From about 0 to 1, within the finger. The paper's method leaves them empty.
  cv::Mat1f clarity;  ///< The estimated correlation of the picture with the skin's true ridges.
  cv::Mat1f dryness;
  cv::Mat1f wetness;

  [[nodiscard]] Region region(int row, int column) const {
    if (finger(row, column) > 0) return readable(row, column) > 0 ? Region::foreground : Region::unrecoverable;
    return residue(row, column) > 0 ? Region::residue : Region::background;
  }

  [[nodiscard]] cv::Point2f centre(int row, int column) const {
    return cv::Point2f(origin + cv::Point(column, row) * kBlock) + cv::Point2f(kBlock - 1, kBlock - 1) / 2;
  }

  /// The pixels of the print that lie in a block.
  [[nodiscard]] cv::Rect covered() const { return cv::Rect(origin, finger.size() * kBlock) & cv::Rect({}, size); }

  /// 255 in the foreground and 0 elsewhere, with a smooth outline, for each pixel of the print.
  [[nodiscard]] cv::Mat1b mask() const;

  /// The Region of each pixel of the print.
  [[nodiscard]] cv::Mat1b regions() const;
};

/// Segments a print at 500 ppi, with dark ridges, of any size. A white one has no blocks.
Segmentation segment_print(GreyView print, SegmentMethod method = SegmentMethod::context,
                           const Segmenter& segmenter = Segmenter::built_in());

}  // namespace ridgeq::segment
