#include "core/quality/stretch.hpp"

#include "core/base/least_squares.hpp"

namespace ridgeq::quality {

using namespace ridge;

Stretch stretch_of(const RidgeMap& map) {
  constexpr float kUnit = 20;              // In cells.
  LeastSquares<5> plane({1, 1, 1, 1, 1});  // The priors keep it near 0 for a scrap of a print.
  float squares = 0;
  float weights = 1;
  for (int y = 0; y < map.features.cells.height(); ++y) {
    for (int x = y % 2; x < map.features.cells.width(); x += 2) {
      const BlockFeatures& cell = map.features.cells(x, y);
      const float confidence = cell[kConfidence];
      if (confidence == 0) continue;
      const Vector at =
          confidence / kUnit * (Vector{static_cast<float>(x), static_cast<float>(y)} - map.features.middle);
      const float excess = confidence * (cell[kFrequency] / map.features.mean[kFrequency] - 1);
      plane.add({confidence, at.x, at.y, cell[kOrientationX], cell[kOrientationY]}, excess, 1);
      squares += excess * excess;
      weights += confidence * confidence;
    }
  }
  const std::array fit = plane.solve();
  return {std::sqrt(squares / weights), {fit[1], fit[2]}, length({fit[3], fit[4]})};
}

}  // namespace ridgeq::quality
