#include "core/quality/stretch.hpp"

namespace ridgeq::quality {

using namespace ridge;

namespace {

constexpr int kTerms = 5;
using Terms = std::array<float, kTerms>;
using Equations = std::array<std::array<float, kTerms + 1>, kTerms>;

/// By Gauss and Jordan. The matrix is positive definite, so no pivot need be sought.
Terms solve(Equations rows) {
  for (int pivot = 0; pivot < kTerms; ++pivot) {
    for (int row = 0; row < kTerms; ++row) {
      const float share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (int column = 0; column <= kTerms; ++column) rows[row][column] -= share * rows[pivot][column];
    }
  }
  Terms solution;
  for (int i = 0; i < kTerms; ++i) solution[i] = rows[i][kTerms] / rows[i][i];
  return solution;
}

}  // namespace

Stretch stretch_of(const RidgeMap& map) {
  constexpr float kUnit = 20;  // In cells.
  // A least-squares fit, which the identity keeps near 0 for a scrap of a print.
  Equations normal{};
  for (int i = 0; i < kTerms; ++i) normal[i][i] = 1;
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
      const std::array terms{confidence, at.x, at.y, cell[kOrientationX], cell[kOrientationY], excess};
      for (int row = 0; row < kTerms; ++row) {
        for (int column = 0; column <= kTerms; ++column) normal[row][column] += terms[row] * terms[column];
      }
      squares += excess * excess;
      weights += confidence * confidence;
    }
  }
  const Terms fit = solve(normal);
  return {std::sqrt(squares / weights), {fit[1], fit[2]}, length({fit[3], fit[4]})};
}

}  // namespace ridgeq::quality
