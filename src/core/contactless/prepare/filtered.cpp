#include "core/contactless/prepare/filtered.hpp"

#include <algorithm>

#include "core/image/equalise.hpp"
#include "core/image/filters.hpp"
#include "core/image/smooth_along.hpp"

namespace ridgeq::prepare {
namespace {

// Deviations of Gaussians, in the print's pixels.
constexpr float kGrainSigma = 1.2F;
constexpr float kShadingSigma = 2.5F;
constexpr float kContrastSigma = 5;
constexpr float kOrientationSigma = 7;
constexpr float kWideOrientationSigma = 16;
constexpr float kFirstPassSigma = 3;
constexpr float kSecondPassSigma = 4;
constexpr float kClaritySigma = 12;

constexpr float kGlintLimit = 1.3F;  // In local deviations.
constexpr float kClipLimit = 2.5F;
constexpr float kGreyLevelsPerDeviation = 60;

// From where ridges begin to count to where they count in full. Noise has a coherence of about 0.15.
constexpr float kLeastCoherence = 0.22F;
constexpr float kFullCoherence = 0.4F;
constexpr float kLeastAmplitude = 0.3F;  // In grey levels.
constexpr float kFullAmplitude = 0.55F;
constexpr int kHoleRadius = 5;  // In cells.

// What is left without shading, blotches and the finest grain.
FloatPlane ridge_band(const FloatPlane& skin) {
  FloatPlane band = gaussian_blur(skin, kGrainSigma, 2);
  with_cells(band, blur_cells(cell_means(band), kShadingSigma), [](float& pixel, float shading) { pixel -= shading; });
  return band;
}

FloatPlane local_amplitude(const FloatPlane& band, const FloatPlane& pad) {
  return map_pixels([](float power, float share) { return std::sqrt(power / (share + 1e-3F)); },
                    blur_cells(map_pixels(std::multiplies(), cell_means(band, 2), pad), kContrastSigma),
                    blur_cells(pad, kContrastSigma));
}

// How surely each cell shows ridges. Cores and creases break up the orientation field over a few ridges, so holes of
// that size stay part of the print.
FloatPlane ridge_clarity(const StructureTensor& tensor, const FloatPlane& amplitude) {
  const FloatPlane directed = map_pixels([](float x, float y) { return length({x, y}); }, tensor.cosine, tensor.sine);
  const auto clarity = [](float in_line, float energy, float height) {
    return ramp(in_line / (energy + 1e-6F), kLeastCoherence, kFullCoherence) *
           ramp(height, kLeastAmplitude, kFullAmplitude);
  };
  const FloatPlane clear = map_pixels(clarity, blur_cells(directed, kClaritySigma),
                                      blur_cells(tensor.energy, kClaritySigma), blur_cells(amplitude, kClaritySigma));
  return blur_cells(eroded(dilated(clear, kHoleRadius), kHoleRadius), kCellPixels);
}

// The wide view carries the direction across creases and weak patches; the narrow one follows tight curves.
FloatPlane smoothed_along(const FloatPlane& ridges, const StructureTensor& tensor, float sigma) {
  const auto steady = [](const FloatPlane& part) {
    return map_pixels(std::plus(), part, blur_cells(part, kWideOrientationSigma));
  };
  return smooth_along_ridges(ridges, steady(tensor.cosine), steady(tensor.sine), sigma);
}

}  // namespace

GreyPlane filtered_print(const FloatPlane& skin, const GreyPlane& pad) {
  const FloatPlane on_pad = map_pixels([](float level) { return level / 255; }, pad);
  FloatPlane ridges = ridge_band(skin);
  const FloatPlane amplitude = local_amplitude(ridges, on_pad);
  const auto gain = [](float share, float height) { return share / std::max(height, kFullAmplitude); };
  with_cells(ridges, map_pixels(gain, on_pad, amplitude),
             [](float& pixel, float factor) { pixel = std::min(std::max(pixel * factor, -kGlintLimit), kGlintLimit); });

  // The first pass clears enough grain for a better second look at the orientation. Clarity rests on the first look
  // alone, since smoothing makes even noise look ridged.
  const StructureTensor tensor = StructureTensor::of(ridges).smoothed(kOrientationSigma);
  const FloatPlane opacity = map_pixels([](float clarity, float share) { return clarity * ramp(share, 0.5F, 1); },
                                        ridge_clarity(tensor, amplitude), blur_cells(on_pad, kCellPixels));
  ridges = smoothed_along(ridges, tensor, kFirstPassSigma);
  ridges = smoothed_along(ridges, StructureTensor::of(ridges).smoothed(kOrientationSigma), kSecondPassSigma);

  GreyPlane print = map_pixels([](float pixel) { return grey_level(128 + kGreyLevelsPerDeviation * pixel); }, ridges);
  for (const int tile : {96, 48}) equalise(print, tile, kClipLimit);
  with_cells(print, opacity, [](std::uint8_t& pixel, float share) { pixel = grey_level(255 - pixel * share); });
  return print;
}

}  // namespace ridgeq::prepare
