#include "core/ridge/block_features.hpp"

namespace ridgeq::ridge {
namespace {

constexpr float kSkewSigma = 4.8F;  // In pixels at 333 ppi.

float irregularity(const PhaseField& field, int x, int y) {
  if (x + 1 == field.width() || y + 1 == field.height()) return 0;
  const RidgeCell& cell = field(x, y);
  const float right = phase_surplus(cell, aligned(field(x + 1, y), cell.wave), {1, 0});
  const float below = phase_surplus(cell, aligned(field(x, y + 1), cell.wave), {0, 1});
  return std::min(length(Vector{right, below}), 1.5F);
}

}  // namespace

BlockFeatureMap block_features(const NormalisedPrint& print, const StructureTensor& tensor, const PhaseField& field) {
  const FloatPlane skew = blur_cells(cell_means(print.pixels, 3), kSkewSigma);
  BlockFeatureMap map{{field.size(), BlockFeatures{}}, 0, {}, {}};
  BlockFeatures sums{};
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      const RidgeCell& cell = field(x, y);
      if (is_blank(cell)) continue;
      const Vector doubled = 1 / squared(cell.wave) * (cell.wave * cell.wave);
      const float thickness = std::clamp(skew(x, y), -1.5F, 1.5F);
      map.cells(x, y) = {cell.confidence,
                         length(cell.response),
                         std::min(print.contrast(x, y), 1.5F),
                         thickness,
                         thickness * thickness,
                         dot(doubled, tensor.doubled(x, y)) / (tensor.energy(x, y) + 1),
                         std::sqrt(tensor.energy(x, y) / 32),
                         irregularity(field, x, y),
                         length(cell.wave) / kCellSide,
                         print.shading(x * kCellPixels + 2, y * kCellPixels + 2) / 255,
                         cell.confidence * doubled.x,
                         cell.confidence * doubled.y};
      map.area += cell.confidence;
      map.middle += cell.confidence * position(x, y);
      add_weighted(sums, cell.confidence, map.cells(x, y));
    }
  }
  if (map.area == 0) return map;
  add_weighted(map.mean, 1 / map.area, sums);
  map.middle = map.middle / map.area;
  return map;
}

}  // namespace ridgeq::ridge
