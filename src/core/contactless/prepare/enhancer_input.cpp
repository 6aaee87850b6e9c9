#include "core/contactless/prepare/enhancer_input.hpp"

#include "core/image/cells.hpp"
#include "core/image/filters.hpp"

namespace ridgeq::prepare {
namespace {

constexpr int kRim = 7;  // In the upright fingertip's pixels.
// In the flat picture's pixels.
constexpr float kShadingSigma = 2.6F;
constexpr float kContrastSigma = 7;
constexpr float kLeastContrast = 0.5F;   // In grey levels.
constexpr float kGlintLimit = 3;         // In local deviations.
constexpr float kFullResolution = 1.3F;  // The photo's pixels for each of the flat picture's.

/// The mean of `values` around each cell, over the finger alone.
FloatPlane mean_on(const FloatPlane& finger, const FloatPlane& values, float sigma) {
  return map_pixels([](float sum, float share) { return sum / (share + 1e-4F); },
                    blur_cells(map_pixels(std::multiplies(), values, finger), sigma), blur_cells(finger, sigma));
}

}  // namespace

EnhancerInput::EnhancerInput(const UprightFingertip& fingertip)
    : unrolling(fingertip, kScale),
      finger(unrolling.flatten_mask(eroded(fingertip.mask, kRim))),
      cells(finger.size(), kChannels) {
  const FloatPlane on_finger = map_pixels([](float level) { return level / 255; }, finger);
  FloatPlane pixels = unrolling.flatten(fingertip.grey);
  const FloatPlane shading = mean_on(on_finger, cell_means(pixels), kShadingSigma);
  with_cells(pixels, shading, [](float& pixel, float level) { pixel -= level; });
  const FloatPlane contrast = map_pixels([](float power) { return std::sqrt(power) + kLeastContrast; },
                                         mean_on(on_finger, cell_means(pixels, 2), kContrastSigma));
  with_cells(pixels, map_pixels([](float deviation) { return 1 / deviation; }, contrast),
             [](float& pixel, float gain) { pixel = std::min(std::max(pixel * gain, -kGlintLimit), kGlintLimit); });

  const float resolution = 4 * (std::min(fingertip.to_photo.scale() / kScale, kFullResolution) - 0.8F);
  const auto half_width = static_cast<float>(finger.width() - 1) / 2;
  for (int y = 0; y < finger.height(); ++y) {
    for (int x = 0; x < finger.width(); ++x) {
      float* cell = cells.at(x, y);
      if (finger(x, y) == 0) {
        std::fill_n(cell, kChannels, 0.F);
        continue;
      }
      for (int row = 0; row < kCellPixels; ++row)
        std::copy_n(&pixels(kCellPixels * x, kCellPixels * y + row), kCellPixels, cell + kCellPixels * row);
      cell[kOnFinger] = 1;
      cell[kContrast] = 2 * std::sqrt(std::sqrt(contrast(x, y))) - 3;
      cell[kBrightness] = shading(x, y) / 64 - 2;
      cell[kResolution] = resolution;
      cell[kAcross] = static_cast<float>(x) / half_width - 1;
      cell[kAlong] = static_cast<float>(y) / half_width - 1;
    }
  }
}

}  // namespace ridgeq::prepare
