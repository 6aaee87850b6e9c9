// Zhu, Yin, Hu, Zhang and Zhang, "Excluding the Remaining Ridges of Fingerprint Image", 2006.

#include "segment/segment.hpp"

#include <numbers>

#include "segment/context.hpp"
#include "segment/weights.hpp"

namespace ridgeq::segment {

Segmentation describe_blocks(const Primary& primary, cv::Size size) {
  const Grid& grid = primary.grid;
  const auto matrix = [&](const float* plane, auto convert) {
    cv::Mat1f values(grid.rows, grid.columns);
    for (int row = 0; row < grid.rows; ++row) {
      std::transform(plane + grid.index(row, 0), plane + grid.index(row, grid.columns), values[row], convert);
    }
    return values;
  };
  const auto radians = [](float place) {
    return (place < 0 ? place + kOrientations : place) * (std::numbers::pi_v<float> / kOrientations);
  };
  Segmentation blocks;
  blocks.size = size;
  blocks.origin = grid.origin;
  blocks.response = matrix(primary.findings[Primary::kResponse], std::identity());
  blocks.orientation = matrix(primary.findings[Primary::kOrientation], radians);
  blocks.grey = matrix(primary.levels[kMean], std::identity());
  blocks.amplitude = matrix(primary.projection[kStrength], amplitude_of);
  return blocks;
}

Segmentation segment_print(GreyView print, SegmentMethod method, const Segmenter& segmenter) {
  const cv::Size size(print.width, print.height);
  const Grid grid = grid_over(print);
  if (grid.rows == 0) {
    Segmentation white;
    white.size = size;
    return white;
  }
  const Weights& weights = segmenter.weights();
  const Primary primary = judge_blocks(print, grid, weights.perceptron);
  Segmentation blocks = describe_blocks(primary, size);
  if (method == SegmentMethod::paper) {
    classify(weights.classifier, blocks);
  } else {
    judge_in_context(weights.context, primary, blocks);
  }
  return blocks;
}

}  // namespace ridgeq::segment
