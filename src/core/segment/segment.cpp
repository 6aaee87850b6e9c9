

#include "core/segment/segment.hpp"

#include "core/segment/context.hpp"
#include "core/segment/weights.hpp"

namespace ridgeq::segment {

Segmentation describe_blocks(const Primary& primary, Size size) {
  const Grid& grid = primary.grid;
  const auto matrix = [&](const float* plane, auto convert) {
    return map_pixels(convert, View<const float>{plane, grid.columns, grid.rows, grid.stride()});
  };
  const auto radians = [](float place) { return (place < 0 ? place + kOrientations : place) * (kPi / kOrientations); };
  Segmentation blocks;
  blocks.size = size;
  blocks.covered = clipped({grid.left, grid.top, grid.columns * kBlock, grid.rows * kBlock}, size);
  blocks.response = matrix(primary.findings[Primary::kResponse], std::identity());
  blocks.orientation = matrix(primary.findings[Primary::kOrientation], radians);
  blocks.grey = matrix(primary.levels[kMean], std::identity());
  blocks.amplitude = matrix(primary.projection[kStrength], amplitude_of);
  return blocks;
}

Segmentation segment_print(GreyView print, SegmentMethod method, const Segmenter& segmenter) {
  const Size size = print.size();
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
