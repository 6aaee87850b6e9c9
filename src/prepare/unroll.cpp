#include "prepare/unroll.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/smooth_along.hpp"

namespace ridgeq::prepare {
namespace {

// The pad is flatter than a cylinder, so its arcs have radii above half the finger's width. Across, the whole pad
// curves; along the finger, only the dome of the tip does.
constexpr float kHalfWidth = UprightFingertip::kFingerWidth / 2.0F;
constexpr float kRadiusAcross = 1.1F * kHalfWidth;
constexpr float kRadiusOfTip = 1.4F * kHalfWidth;
constexpr float kDomeHeight = kHalfWidth;
constexpr float kWidestChord = 0.96F * kHalfWidth;  // Just outside the pad.

float arc_length(float chord, float radius) { return radius * std::asin(chord / radius); }
float chord_length(float arc, float radius) { return radius * std::sin(arc / radius); }
float foreshortening(float chord, float radius) { return std::sqrt(1 - chord * chord / (radius * radius)); }

int whole_cells(float pixels) { return std::max(1, cvRound(pixels / kFlowCell)) * kFlowCell; }

// Catmull-Rom interpolation, which keeps fine ridges that linear interpolation would soften.
struct Cubic {
  Cubic(float at, int size) : first(std::clamp(static_cast<int>(at) - 1, 0, size - 4)) {
    const float t = std::clamp(at - first - 1, 0.0F, 1.0F);
    weights = {((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
               (t - 1) * t * t / 2};
  }

  int first;
  std::array<float, 4> weights{};
};

// Resamples the rows and transposes, so that two calls do both axes on whole rows.
cv::Mat1f resample_rows_transposed(const cv::Mat1f& source, const std::vector<float>& positions) {
  cv::Mat1f resampled(static_cast<int>(positions.size()), source.cols);
  for (int y = 0; y < resampled.rows; ++y) {
    const auto [first, w] = Cubic(positions[y], source.rows);
    const std::array rows{source[first], source[first + 1], source[first + 2], source[first + 3]};
    float* out = resampled[y];
#pragma GCC ivdep
    for (int x = 0; x < source.cols; ++x) {
      out[x] = rows[0][x] * w[0] + rows[1][x] * w[1] + rows[2][x] * w[2] + rows[3][x] * w[3];
    }
  }
  return resampled.t();
}

}  // namespace

Unrolling::Unrolling(const UprightFingertip& fingertip, float scale) {
  columns_.resize(whole_cells(2 * arc_length(kWidestChord, kRadiusAcross) * scale));
  const float middle = (columns_.size() - 1) / 2.0F;
  for (std::size_t x = 0; x < columns_.size(); ++x) {
    columns_[x] = fingertip.axis() - chord_length((x - middle) / scale, kRadiusAcross);
  }
  const float dome = arc_length(kDomeHeight, kRadiusOfTip);
  rows_.resize(whole_cells((dome + fingertip.grey.rows - kDomeHeight) * scale));
  for (std::size_t y = 0; y < rows_.size(); ++y) {
    const float below_dome = y / scale - dome;
    rows_[y] = kDomeHeight + (below_dome < 0 ? chord_length(below_dome, kRadiusOfTip) : below_dome);
  }
}

cv::Mat1f Unrolling::flatten(const cv::Mat1b& curved) const {
  cv::Mat1f samples;
  curved.convertTo(samples, CV_32F);
  return resample_rows_transposed(resample_rows_transposed(samples, rows_), columns_);
}

cv::Mat1b Unrolling::flatten_mask(const cv::Mat1b& curved, int cell) const {
  cv::Mat1b flat(size() / cell);
  for (int y = 0; y < flat.rows; ++y) {
    const std::uint8_t* row = curved[std::clamp(cvRound(rows_[y * cell + cell / 2]), 0, curved.rows - 1)];
    for (int x = 0; x < flat.cols; ++x) flat(y, x) = row[cvRound(columns_[x * cell + cell / 2])];
  }
  return flat;
}

cv::Point2f Unrolling::to_crop(cv::Point2f flat) const {
  const auto interpolate = [](const std::vector<float>& table, float at) {
    const int before = std::clamp(static_cast<int>(at), 0, static_cast<int>(table.size()) - 2);
    return std::lerp(table[before], table[before + 1], at - before);
  };
  return {interpolate(columns_, flat.x), interpolate(rows_, flat.y)};
}

std::vector<RidgeWave> on_flat_skin(std::vector<RidgeWave> waves, const UprightFingertip& fingertip) {
  for (RidgeWave& wave : waves) {
    wave.frequency.x *= foreshortening(wave.centre.x - fingertip.axis(), kRadiusAcross);
    wave.frequency.y *= foreshortening(std::max(0.0F, kDomeHeight - wave.centre.y), kRadiusOfTip);
  }
  return waves;
}

}  // namespace ridgeq::prepare
