#include "core/ridge/normalisation.hpp"

#include "core/image/filters.hpp"

namespace ridgeq::ridge {
namespace {

// In pixels at 333 ppi.
constexpr float kShadingSigma = 2.6F;
constexpr float kContrastSigma = 4;
constexpr int kFlatRadius = 3;

constexpr double kBesideWeight = 1e-3;  // Lettering has many times the variance of a faint print.
constexpr int kFlatRange = 2;           // In grey levels.
constexpr float kNoiseFloor = 0.15F;    // Of the typical deviation. It limits the gain where there are no ridges.

/// Flat areas are padding, and stay out of the local mean. Else the step at a sensor's edge would pass for a ridge, and
/// give every finger the same row of minutiae.
void take_shading(const GreyPlane& grey, NormalisedPrint& print) {
  const auto is_flat = [](std::uint8_t high, std::uint8_t low) {
    return mask_level(static_cast<std::uint8_t>(high - low) <= kFlatRange);
  };
  const GreyPlane flat = map_pixels(is_flat, dilated(grey, kFlatRadius), eroded(grey, kFlatRadius));
  const FloatPlane shown = map_pixels([](float padding) { return 1 - padding / 255; }, dilated(flat, kFlatRadius + 1));
  print.pixels = map_pixels([](float level, float share) { return level * share; }, grey, shown);
  print.shading = gaussian_blur(print.pixels, kShadingSigma);
  const auto subtract = [](float& pixel, float& shading, float share, float share_around) {
    shading /= std::max(share_around, 1e-3F);
    pixel -= share * shading;
  };
  for_each_pixel(subtract, print.pixels, print.shading, shown, gaussian_blur(shown, kShadingSigma));
}

}  // namespace

NormalisedPrint normalise(GreyView print, const GreyPlane& usable) {
  NormalisedPrint normalised;
  take_shading(resized(print, usable.size() * kCellPixels), normalised);
  const FloatPlane variance = blur_cells(cell_means(normalised.pixels, 2), kContrastSigma);
  normalised.contrast =
      map_pixels([](float power, int use) { return use != kIgnored ? std::sqrt(power) : 0; }, variance, usable);

  // The variance is weighted by itself, so that blank surroundings of any size leave its mean alone.
  double weights = 1, sum = 0;
  const auto add = [&](double power, int use) {
    const double weight = (use == kFinger ? 1 : use == kBeside ? kBesideWeight : 0) * power;
    weights += weight;
    sum += weight * power;
  };
  for_each_pixel(add, variance, usable);
  const float typical = normalised.typical = std::max(static_cast<float>(std::sqrt(sum / weights)), 1.0F);
  for_each_pixel([typical](float& deviation) { deviation /= typical; }, normalised.contrast);

  const FloatPlane gains =
      map_pixels([typical](float power) { return 1 / (std::sqrt(power) + kNoiseFloor * typical); }, variance);
  with_cells(normalised.pixels, gains, [](float& pixel, float gain) { pixel *= gain; });
  return normalised;
}

}  // namespace ridgeq::ridge
