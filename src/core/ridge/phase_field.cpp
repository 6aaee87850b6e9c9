#include "core/ridge/phase_field.hpp"

#include "core/image/filters.hpp"
#include "core/image/smooth_along.hpp"
#include "core/ridge/gabor.hpp"

namespace ridgeq::ridge {
namespace {

constexpr float kSlowestWave = 2 * kPi * kCellSide / 16;
constexpr int kRetunings = 2;
constexpr int kBorder = (kGaborWindow - kCellPixels) / 2;
constexpr float kInertia = 0.003F;  // The weight of a response of 0.23, which faint ridges give.

// In cells.
constexpr float kFrequencySigma = 2;
constexpr float kConfidenceSigma = 1.8F;

void filter(const FloatPlane& padded, PhaseField& field) {
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      RidgeCell& cell = field(x, y);
      if (!is_blank(cell)) cell.response = gabor(&padded(kCellPixels * x, kCellPixels * y), padded.stride(), cell.wave);
    }
  }
}

/// Sets each wave to that with which the phase really runs, which a filter that is off tune still shows. Unlike
/// gradients, the phase is blind to creases and scratches, since the filter has passed over them.
void retune(PhaseField& field, float orientation_sigma) {
  FloatPlane speeds(field.size(), 0), weights(field.size(), 0), cosines(field.size(), 0), sines(field.size(), 0);
  Vector sums;
  for (int y = 0; y + 1 < field.height(); ++y) {
    for (int x = 0; x + 1 < field.width(); ++x) {
      const RidgeCell& cell = field(x, y);
      if (is_blank(cell)) continue;
      const RidgeCell right = aligned(field(x + 1, y), cell.wave);
      const RidgeCell below = aligned(field(x, y + 1), cell.wave);
      const Vector gradient =
          cell.wave + Vector{phase_surplus(cell, right, {1, 0}), phase_surplus(cell, below, {0, 1})};
      const float weight = squared(cell.response) * std::sqrt(squared(right.response) * squared(below.response));
      const Vector doubled = weight / squared(cell.wave) * (gradient * gradient);
      weights(x, y) = weight;
      speeds(x, y) = weight * dot(gradient, cell.wave) / length(cell.wave);
      cosines(x, y) = doubled.x;
      sines(x, y) = doubled.y;
      sums += {speeds(x, y), weight};
    }
  }
  // Where no ridges are near, the print's mean decides the length, and the direction stays.
  const Vector prior = 0.1F / static_cast<float>(field.size().area()) * sums + Vector{0, 1e-20F};
  const auto tune = [prior](RidgeCell& cell, float speed, float weight, float cosine, float sine) {
    if (is_blank(cell)) return;
    const Vector doubled = Vector{cosine, sine} + kInertia / squared(cell.wave) * (cell.wave * cell.wave);
    cell.wave =
        std::clamp((speed + prior.x) / (weight + prior.y), kSlowestWave, kFastestWave) * phasor(angle_of(doubled) / 2);
  };
  for_each_pixel(tune, field, gaussian_blur(speeds, kFrequencySigma), gaussian_blur(weights, kFrequencySigma),
                 gaussian_blur(cosines, orientation_sigma), gaussian_blur(sines, orientation_sigma));
}

}  // namespace

void estimate_phase(const FloatPlane& pixels, PhaseField& field) { filter(bordered(pixels, kBorder), field); }

void estimate_phase_and_frequency(const FloatPlane& pixels, float orientation_sigma, PhaseField& field) {
  const FloatPlane padded = bordered(pixels, kBorder);
  filter(padded, field);
  for (int round = 0; round < kRetunings; ++round) {
    retune(field, orientation_sigma);
    filter(padded, field);
  }
}

void estimate_confidence(const FloatPlane& contrast, float least_amplitude, PhaseField& field) {
  const FloatPlane amplitudes = map_pixels([](const RidgeCell& cell) { return length(cell.response); }, field);
  const auto rate = [least_amplitude](RidgeCell& cell, float amplitude, float share) {
    cell.confidence = ramp(amplitude, least_amplitude, 0.42F) * ramp(share, 0.12F, 0.35F);
  };
  for_each_pixel(rate, field, gaussian_blur(amplitudes, kConfidenceSigma), contrast);
}

}  // namespace ridgeq::ridge
