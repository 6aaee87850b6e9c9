#include "core/quality/picture.hpp"

#include <numeric>

#include "core/image/filters.hpp"

namespace ridgeq::quality {
namespace {

constexpr int kBlock = 8;
constexpr int kMargin = 2;
constexpr float kPooling = 1.3F;  // In blocks.

/// For each block, the mean squared Laplacian as `energy`, and the part of it that has a direction, as a vector at
/// twice its angle. Noise has none, and so adds nothing to that part.
struct Bends {
  FloatPlane cosine, sine, energy;
};

template <int kStep>
Bends bends(const FloatPlane& grey) {
  const Size blocks = Size{grey.width() - 2 * kMargin, grey.height() - 2 * kMargin} / kBlock;
  std::array parts{FloatPlane(blocks), FloatPlane(blocks), FloatPlane(blocks)};
  for (int row = 0; row < blocks.height; ++row) {
    for (int column = 0; column < blocks.width; ++column) {
      float sums[3][kBlock] = {};
      for (int y = kMargin + row * kBlock; y < kMargin + (row + 1) * kBlock; y += 2) {
        const float* here = &grey(kMargin + column * kBlock, y);
        const float* above = here - kStep * grey.stride();
        const float* below = here + kStep * grey.stride();
        for (int x = 0; x < kBlock; ++x) {
          const float across = here[x - kStep] + here[x + kStep] - 2 * here[x];
          const float down = above[x] + below[x] - 2 * here[x];
          const float aslant = (above[x - kStep] + below[x + kStep] - above[x + kStep] - below[x - kStep]) / 2;
          sums[0][x] += (across + down) * (across - down);
          sums[1][x] += (across + down) * aslant;
          sums[2][x] += (across + down) * (across + down);
        }
      }
      for (int part = 0; part < 3; ++part)
        parts[part](column, row) = std::accumulate(sums[part], sums[part] + kBlock, 0.F) * (2.F / (kBlock * kBlock));
    }
  }
  return {gaussian_blur(parts[0], kPooling), gaussian_blur(parts[1], kPooling), gaussian_blur(parts[2], kPooling)};
}

/// The part of a photo's fingertip whose inscribed ellipse is clear of the finger's outline.
GreyView pad_of(GreyView fingertip) {
  const auto [width, height] = fingertip.size();
  return fingertip.crop({width * 11 / 100, height * 8 / 100, width * 78 / 100, height * 88 / 100});
}

/// 1 well inside the ellipse that fills `size`, and 0 outside it.
float within_ellipse(Size size, int x, int y) {
  const auto from_middle = [](int at, int side) {
    return static_cast<float>(2 * at + 1 - side) / static_cast<float>(side);
  };
  return ramp(1 - squared(Vector{from_middle(x, size.width), from_middle(y, size.height)}), 0, 0.25F);
}

}  // namespace

PictureQuality picture_quality_of(GreyView picture, bool is_fingertip) {
  const GreyView shown = is_fingertip ? pad_of(picture) : picture;
  if (std::min(shown.width, shown.height) < kBlock + 2 * kMargin) return {};
  const FloatPlane grey = map_pixels([](float level) { return level; }, shown);
  const Bends fine = bends<1>(grey);
  const Bends coarse = bends<2>(gaussian_blur(grey, 1.07F, 2));

  // Weighted by itself, so that blank surroundings of any size leave it alone.
  Vector moments;
  for_each_pixel([&](float x, float y) { moments += {squared({x, y}), length({x, y})}; }, coarse.cosine, coarse.sine);
  const float typical = std::sqrt(moments.x / (moments.y + 1)) + 1e-3F;

  float weights = 1e-3F;
  float fineness = 0;
  PictureQuality sums;
  for (int y = 0; y < coarse.energy.height(); ++y) {
    for (int x = 0; x < coarse.energy.width(); ++x) {
      const Vector direction{coarse.cosine(x, y), coarse.sine(x, y)};
      const float signal = std::sqrt(length(direction));
      const float weight =
          is_fingertip ? within_ellipse(coarse.energy.size(), x, y) : ramp(signal / typical, 0.17F, 0.5F);
      weights += weight;
      sums.signal += weight * signal;
      sums.order += weight * signal * signal / (coarse.energy(x, y) + 0.05F);
      fineness += weight * dot({fine.cosine(x, y), fine.sine(x, y)}, unit(direction)) / (signal + 0.1F);
    }
  }
  // Where there is hardly a signal, what detail there is comes from rounding.
  const float crispness = std::sqrt(std::max(fineness, 0.F) / (sums.signal + weights));
  return {sums.signal / weights, crispness, sums.order / weights};
}

}  // namespace ridgeq::quality
