#include "core/contactless/prepare/unroll.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/image/cells.hpp"

namespace ridgeq::prepare {
namespace {

// The pad is flatter than a cylinder, so its arcs have radii above half the finger's width. Across, the whole pad
// curves; along the finger, only the dome of the tip does.
constexpr float kHalfWidth = UprightFingertip::kFingerWidth / 2.0F;
constexpr float kRadiusAcross = 1.1F * kHalfWidth;
constexpr float kRadiusOfTip = 1.4F * kHalfWidth;
constexpr float kDomeHeight = kHalfWidth;
constexpr float kWidestChord = 0.96F * kHalfWidth;  // Just outside the pad.

float arc_length(float chord, float radius) { return radius * portable::asin(chord / radius); }
float chord_length(float arc, float radius) { return radius * portable::sin(arc / radius); }
float foreshortening(float chord, float radius) { return std::sqrt(1 - chord * chord / (radius * radius)); }

int whole_cells(float pixels) { return std::max(1, rounded(pixels / kCellPixels)) * kCellPixels; }

}  // namespace

Unrolling::Unrolling(const UprightFingertip& fingertip, float scale) {
  columns_.resize(whole_cells(2 * arc_length(kWidestChord, kRadiusAcross) * scale));
  const float middle = (columns_.size() - 1) / 2.0F;
  for (std::size_t x = 0; x < columns_.size(); ++x) {
    columns_[x] = fingertip.axis() - chord_length((x - middle) / scale, kRadiusAcross);
  }
  const float dome = arc_length(kDomeHeight, kRadiusOfTip);
  rows_.resize(whole_cells((dome + fingertip.grey.height() - kDomeHeight) * scale));
  for (std::size_t y = 0; y < rows_.size(); ++y) {
    const float below_dome = y / scale - dome;
    rows_[y] = kDomeHeight + (below_dome < 0 ? chord_length(below_dome, kRadiusOfTip) : below_dome);
  }
}

Unrolling Unrolling::only_scaled(const UprightFingertip& fingertip, float scale) {
  Unrolling scaled;
  for (int x = whole_cells(fingertip.grey.width() * scale) - 1; x >= 0; --x) scaled.columns_.push_back(x / scale);
  for (int y = 0; y < whole_cells(fingertip.grey.height() * scale); ++y) scaled.rows_.push_back(y / scale);
  return scaled;
}

Unrolling Unrolling::sampled_at(std::vector<float> columns, std::vector<float> rows) const {
  for (float& x : columns) x = to_crop({x, 0}).x;
  for (float& y : rows) y = to_crop({0, y}).y;
  Unrolling sampled;
  sampled.columns_ = std::move(columns);
  sampled.rows_ = std::move(rows);
  return sampled;
}

FloatPlane Unrolling::flatten(const GreyPlane& curved) const {
  return resampled<float>(curved, ResamplingAxis::cubic(columns_, curved.width()),
                          ResamplingAxis::cubic(rows_, curved.height()));
}

GreyPlane Unrolling::flatten_mask(const GreyPlane& curved) const {
  const auto centre = [](const std::vector<float>& table, int cell) {
    return rounded(table[cell * kCellPixels + kCellPixels / 2]);
  };
  GreyPlane flat(size() / kCellPixels);
  for (int y = 0; y < flat.height(); ++y) {
    const std::uint8_t* row = curved.row(std::clamp(centre(rows_, y), 0, curved.height() - 1));
    for (int x = 0; x < flat.width(); ++x) flat(x, y) = row[std::clamp(centre(columns_, x), 0, curved.width() - 1)];
  }
  return flat;
}

Vector Unrolling::to_crop(Vector flat) const {
  const auto interpolate = [](const std::vector<float>& table, float at) {
    const int before = std::clamp(static_cast<int>(at), 0, static_cast<int>(table.size()) - 2);
    return mix(table[before], table[before + 1], at - before);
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
