// A scanner shows ridges at nearly full contrast on an even ground. A camera shows them faintly, on a shaded finger.

#include <algorithm>

#include "assess/finger.hpp"
#include "core/contactless/locate/locate.hpp"
#include "core/image/regions.hpp"
#include "core/image/sampling.hpp"

namespace ridgeq::pipeline {
namespace {

constexpr int kPatchSide = 20;
constexpr int kPatchesASide = 12;

// Gradients are in grey levels over two pixels.
constexpr float kStrongGradient = 20;
constexpr float kSmoothGradient = 8;
constexpr float kSteepestSkinGradient = 14;
constexpr float kDarkGrey = 90;
constexpr float kWhite = 245;
constexpr int kLeastChroma = 12;

// Shares of the patches.
constexpr double kStripedInGreyPrint = 0.15;
constexpr double kStripedInColourPrint = 0.3;
constexpr double kDarkInPhoto = 0.12;
constexpr double kWhiteOnPlaten = 0.4;
constexpr double kColouredInPhoto = 0.03;

constexpr int kMostPixelsOfOneFingerScanner = 1'100'000;

struct PatchSample {
  Vector centre;
  float mean = 0;
  float gradient = 0;  // Root mean square, without the even slope of shading.
  bool striped = false;
};

PatchSample measure_patch(GreyView pixels) {
  int sum = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (int row = 1; row < kPatchSide - 1; ++row) {
    for (int column = 1; column < kPatchSide - 1; ++column) {
      const int dx = pixels(column + 1, row) - pixels(column - 1, row);
      const int dy = pixels(column, row + 1) - pixels(column, row - 1);
      sum += pixels(column, row);
      x += dx, y += dy, xx += dx * dx, yy += dy * dy, xy += dx * dy;
    }
  }
  constexpr float kCount = (kPatchSide - 2) * (kPatchSide - 2);
  const auto covariance = [](float product, float a, float b) { return (product - a * b / kCount) / kCount; };
  const float energy = covariance(xx, x, x) + covariance(yy, y, y);
  const float directed = length({covariance(xx, x, x) - covariance(yy, y, y), 2 * covariance(xy, x, y)});
  return {{},
          sum / kCount,
          std::sqrt(std::max(energy, 0.0F)),
          directed > std::max(0.4F * energy, kStrongGradient * kStrongGradient)};
}

std::vector<PatchSample> sample_patches(const ImageView& image) {
  const bool is_plain =
      bytes_per_pixel(image.format) == 1 && image.orientation == Orientation::upright && !image.video_range;

  std::vector<PatchSample> patches;
  for (int i = 0; i < kPatchesASide * kPatchesASide; ++i) {
    const int x = (image.upright_width() - kPatchSide) * (i % kPatchesASide) / (kPatchesASide - 1);
    const int y = (image.upright_height() - kPatchSide) * (i / kPatchesASide) / (kPatchesASide - 1);
    patches.push_back(is_plain ? measure_patch(grey_view(image).crop({x, y, kPatchSide, kPatchSide}))
                               : measure_patch(sample_grey(image, {position(x, y)}, {kPatchSide, kPatchSide})));
    patches.back().centre = position(x + kPatchSide / 2, y + kPatchSide / 2);
  }
  return patches;
}

template <typename Range, typename Test>
double share(const Range& items, const Test& test) {
  return static_cast<double>(std::count_if(items.begin(), items.end(), test)) /
         std::distance(items.begin(), items.end());
}

bool has_colour(const ImageView& image) {
  if (image.format == PixelFormat::grey) return false;
  const auto [red, green, blue] = thumbnail(image, {24, 24});
  int coloured = 0;
  for_each_pixel(
      [&](int r, int g, int b) {
        coloured += std::max({r, g, b}) - std::min({r, g, b}) >= kLeastChroma ? 1 : 0;
      },
      red, green, blue);
  return coloured >= kColouredInPhoto * red.size().area();
}

// The outline of a faint print can pass for a fingertip's, but its inside is not as smooth as skin.
bool is_smooth(const locate::Fingertip& fingertip, const std::vector<PatchSample>& patches) {
  int smooth_less_rough = 0;
  for (const PatchSample& patch : patches) {
    if (polygon_contains(fingertip.outline, patch.centre)) {
      smooth_less_rough += patch.gradient < kSteepestSkinGradient ? 1 : -1;
    }
  }
  return smooth_less_rough > 0;
}

Input look_at(const ImageView& image) {
  if (std::min(image.width, image.height) < kPatchSide) return Input::print;
  const std::vector<PatchSample> patches = sample_patches(image);
  const double striped = share(patches, [](const PatchSample& patch) { return patch.striped; });
  if (has_colour(image)) return striped >= kStripedInColourPrint ? Input::print : Input::photo;
  if (striped >= kStripedInGreyPrint) return Input::print;

  const double dark =
      share(patches, [](const PatchSample& p) { return p.mean < kDarkGrey && p.gradient < kSmoothGradient; });
  const double white = share(patches, [](const PatchSample& patch) { return patch.mean > kWhite; });
  const bool is_large = std::int64_t{image.width} * image.height > kMostPixelsOfOneFingerScanner;
  if (is_large && white < kWhiteOnPlaten) return Input::photo;
  const auto is_skin = [&](const locate::Fingertip& found) {
    return dark >= kDarkInPhoto || is_smooth(found, patches);
  };
  return std::ranges::any_of(locate::find_fingertips(image), is_skin) ? Input::photo : Input::print;
}

// No camera writes a fingerprint scanner's resolution.
bool says_print(const Capture& capture) {
  const double ppi = capture.ppi.value_or(0);
  return capture.is_print || (capture.image.format() == PixelFormat::grey && (ppi == 500 || ppi == 1000));
}

}  // namespace

Input kind_of_input(const Source& source, const AssessOptions& options) {
  if (options.input) return *options.input;
  if (source.capture != nullptr && source.capture->contactless) return look_at(source.image);
  if (source.capture != nullptr && says_print(*source.capture)) return Input::print;
  // Only a print has a resolution to give. A colour photo in the same batch is still a photo.
  if (options.ppi && !has_colour(source.image)) return Input::print;
  return look_at(source.image);
}

}  // namespace ridgeq::pipeline
