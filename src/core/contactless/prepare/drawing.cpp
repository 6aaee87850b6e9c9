#include "core/contactless/prepare/drawing.hpp"

#include "core/image/cells.hpp"
#include "core/image/filters.hpp"
#include "core/image/resize.hpp"

namespace ridgeq::prepare {
namespace {

constexpr int kWindow = 2 * kCellPixels;
constexpr float kLevelsOfACrest = 80;
constexpr float kFlankHeight = 0.45F;   // Of a crest's: from here up a ridge is black, and from as far down white.
constexpr float kOwnAmplitude = 0.85F;  // The rest is the neighbours', which keeps a minutia's shape.

// The confidences from which ridges show, and at which they are black.
constexpr float kLeastDrawn = 0.45F;
constexpr float kFullyDrawn = 0.55F;
constexpr float kBlackest = 0.9F;
constexpr float kPalestInk = 0.6F;
// In cells.
constexpr float kConfidenceSigma = 1.5F;
constexpr int kSpeckRadius = 2;
constexpr float kMargin = 2;

/// Adds a cell's plane wave to the window around it, fading out at the next cells' centres.
void add_wave(Vector wave, Vector response, float* corner, std::ptrdiff_t stride) {
  std::array<float, kWindow> real{}, imaginary{};
  std::array<Vector, kWindow> down;
  for (int i = 0; i < kWindow; ++i) {
    const float offset = (static_cast<float>(i) - (kWindow - 1) / 2.0F) / kCellPixels;
    const Vector across = (1 - std::abs(offset)) * (response * ridge::phasor(wave.x * offset));
    real[i] = across.x;
    imaginary[i] = across.y;
    down[i] = (1 - std::abs(offset)) * ridge::phasor(wave.y * offset);
  }
  for (int y = 0; y < kWindow; ++y, corner += stride) {
    for (int x = 0; x < kWindow; ++x) corner[x] += real[x] * down[y].x - imaginary[x] * down[y].y;
  }
}

/// The ridges' height about a grey of 128, at much the same contrast everywhere.
GreyPlane heights_of(const ridge::PhaseField& field) {
  const FloatPlane amplitudes =
      gaussian_blur(map_pixels([](const ridge::RidgeCell& cell) { return length(cell.response); }, field), 1);
  const Size size = field.size() * kCellPixels;

  FloatPlane sums(size.width + kCellPixels, size.height + kCellPixels, 0);
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      const ridge::RidgeCell& cell = field(x, y);
      if (is_blank(cell)) continue;
      const float gain = kLevelsOfACrest / (mix(amplitudes(x, y), length(cell.response), kOwnAmplitude) + 1e-3F);
      add_wave(cell.wave, gain * cell.response, &sums(kCellPixels * x, kCellPixels * y), sums.stride());
    }
  }
  return map_pixels([](float sum) { return grey_level(128 + sum); },
                    sums.view().crop({kCellPixels / 2, kCellPixels / 2, size.width, size.height}));
}

/// For each cell of the print, from 0 to 255.
FloatPlane ink_of(const ridge::PhaseField& field, const Unwarping& unwarping) {
  FloatPlane confidence =
      gaussian_blur(map_pixels([](const ridge::RidgeCell& cell) { return cell.confidence; }, field), kConfidenceSigma);
  // Holes and islands of a ridge or two would only give false minutiae along their edges.
  confidence = dilated(eroded(dilated(confidence, kSpeckRadius), 2 * kSpeckRadius), kSpeckRadius);
  FloatPlane ink(Size{static_cast<int>(unwarping.columns.size()), static_cast<int>(unwarping.rows.size())} /
                 kCellPixels);
  const auto centre = [](const std::vector<float>& table, int cell) {
    return (table[kCellPixels * cell + 2] - 2) / kCellPixels;
  };
  for (int y = 0; y < ink.height(); ++y) {
    for (int x = 0; x < ink.width(); ++x) {
      const float here = interpolated(confidence, {centre(unwarping.columns, x), centre(unwarping.rows, y)});
      const auto to_edge = static_cast<float>(std::min({x, y, ink.width() - 1 - x, ink.height() - 1 - y}));
      ink(x, y) = 255 * ramp(here, kLeastDrawn, kFullyDrawn) * mix(kPalestInk, 1, ramp(here, kFullyDrawn, kBlackest)) *
                  ramp(to_edge, 0, kMargin);
    }
  }
  return ink;
}

}  // namespace

GreyPlane draw_print(const ridge::PhaseField& field, const Unwarping& unwarping) {
  const GreyPlane heights = heights_of(field);
  GreyPlane print = resampled<std::uint8_t>(heights, ResamplingAxis::cubic(unwarping.columns, heights.width()),
                                            ResamplingAxis::cubic(unwarping.rows, heights.height()));
  with_cells(print, ink_of(field, unwarping), [](std::uint8_t& pixel, float ink) {
    constexpr float kSlope = 1 / (2 * kFlankHeight * kLevelsOfACrest);
    pixel = grey_level(255 - ink * std::min(std::max(0.5F + kSlope * static_cast<float>(pixel - 128), 0.F), 1.F));
  });
  return print;
}

}  // namespace ridgeq::prepare
