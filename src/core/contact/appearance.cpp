#include "core/contact/appearance.hpp"

#include "core/image/regions.hpp"
#include "core/image/sampling.hpp"

namespace ridgeq::contact {
namespace {

constexpr int kPatchSide = 20;
constexpr int kPatchesASide = 12;

PatchSample measure_patch(GreyView pixels) {
  // Sixteen of the columns are summed, which is a whole number of vectors.
  constexpr int kFirst = 2, kEnd = 18;
  int sum = 0, squares = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (int row = kFirst; row < kEnd; ++row) {
    const std::uint8_t* here = pixels.row(row);
    for (int column = kFirst; column < kEnd; ++column) {
      const auto dx = static_cast<std::int16_t>(here[column + 1] - here[column - 1]);
      const auto dy = static_cast<std::int16_t>(here[column + pixels.stride] - here[column - pixels.stride]);
      sum += here[column], squares += here[column] * here[column];
      x += dx, y += dy, xx += dx * dx, yy += dy * dy, xy += dx * dy;
    }
  }
  constexpr float kCount = (kEnd - kFirst) * (kEnd - kFirst);
  const auto covariance = [](float product, float a, float b) { return (product - a * b / kCount) / kCount; };
  const auto root = [](float variance) { return std::sqrt(std::max(variance, 0.0F)); };
  return {false,
          sum / kCount,
          root(covariance(squares, sum, sum)),
          length(position(x, y)) / kCount,
          root(covariance(xx, x, x) + covariance(yy, y, y)),
          root(length({covariance(xx, x, x) - covariance(yy, y, y), 2 * covariance(xy, x, y)}))};
}

/// Where most of a large picture is of one even colour, the largest thing on that ground. Else all of it.
Box subject_of(const ImageView& image) {
  constexpr Size kOverview{48, 48};
  constexpr int kLargestSubject = 700;  // In pixels: a smaller picture is its own subject.
  constexpr int kEvenness = 3;          // In grey levels.
  const Size size = upright_size(image);
  const Box whole{0, 0, size.width, size.height};
  if (std::min(size.width, size.height) <= kLargestSubject) return whole;
  const GreyPlane levels = thumbnail(image, kOverview).green;
  std::array<int, 256> counts{};
  for_each_pixel([&](int level) { ++counts[level]; }, levels);
  const auto ground = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  const auto [labels, count] = connected_components(
      map_pixels([&](int level) { return mask_level(std::abs(level - ground) > kEvenness); }, levels));
  std::vector<std::vector<Vector>> things(count);
  for (int y = 0; y < kOverview.height; ++y) {
    for (int x = 0; x < kOverview.width; ++x)
      things[labels(x, y)].push_back(Affine::between(kOverview, size)(position(x, y)));
  }
  if (count == 1 || 2 * std::ssize(things[0]) < kOverview.area()) return whole;
  // A title bar or a ruled line is long, but thin.
  const auto bulk = [](const std::vector<Vector>& thing) {
    const Box box = bounding_box(thing);
    return std::min(box.width, box.height) * std::ssize(thing);
  };
  const Box box = bounding_box(*std::ranges::max_element(things.begin() + 1, things.end(), {}, bulk));
  const Size step = size / kOverview.width;
  return clipped({box.x - step.width / 2, box.y - step.height / 2, box.width + step.width, box.height + step.height},
                 size);
}

/// How coloured it is, how much of it is coloured as skin is, and how far its colours stray from those of one ink on
/// one paper.
float* describe_colours(const ImageView& image, const Box& part, float* feature) {
  constexpr Size kSamples{16, 16};
  if (image.format == PixelFormat::grey) return feature + 3;
  const auto [red, green, blue] =
      sample_rgb(image, Affine{position(part.x, part.y)} * Affine::between(kSamples, part.size()), kSamples);
  float chroma = 0, skin = 0, luma = 0, lumas = 0, tints = 0;
  Vector tint, products;
  const auto add = [&](float r, float g, float b) {
    const Vector colour{r - g, b - g};
    chroma += length(colour), skin += r > g + 8 && g > b - 12 && r > b + 12 ? 1 : 0;
    luma += g, lumas += g * g, tint += colour, tints += squared(colour), products += g * colour;
  };
  for_each_pixel(add, red, green, blue);
  const auto count = static_cast<float>(kSamples.area());
  const float explained = squared(products - luma / count * tint) / (lumas - luma * luma / count + count);
  *feature++ = std::sqrt(chroma / count);
  *feature++ = skin / count;
  *feature++ = portable::log(1 + std::sqrt(std::max(tints - squared(tint) / count - explained, 0.0F) / count));
  return feature;
}

}  // namespace

std::vector<PatchSample> sample_patches(const ImageView& image, const Box& part, int count) {
  if (std::min(part.width, part.height) < kPatchSide) return {};
  const bool is_plain =
      bytes_per_pixel(image.format) == 1 && image.orientation == Orientation::upright && !image.video_range;
  std::vector<PatchSample> patches;
  for (int row = 0; row < count; ++row) {
    for (int column = 0; column < count; ++column) {
      const int x = part.x + (part.width - kPatchSide) * column / (count - 1);
      const int y = part.y + (part.height - kPatchSide) * row / (count - 1);
      patches.push_back(is_plain ? measure_patch(grey_view(image).crop({x, y, kPatchSide, kPatchSide}))
                                 : measure_patch(sample_grey(image, {position(x, y)}, {kPatchSide, kPatchSide})));
      patches.back().centre = position(x + kPatchSide / 2, y + kPatchSide / 2);
      patches.back().is_outermost = row % (count - 1) == 0 || column % (count - 1) == 0;
    }
  }
  return patches;
}

// A scanner's finger is dark by its ridges alone, on an even ground. A camera shows ridges faintly, on a shaded finger.
Appearance appearance_of(const ImageView& image) {
  const Box part = subject_of(image);
  const std::vector<PatchSample> patches = sample_patches(image, part, kPatchesASide);
  Appearance appearance{};
  if (patches.empty()) return appearance;
  float* feature = describe_colours(image, part, appearance.data());
  const auto magnitude = [](float value) { return portable::log(1 + value); };
  const auto sorted = [&](const auto& value_of) {
    std::vector<float> values(patches.size());
    std::ranges::transform(patches, values.begin(), value_of);
    std::ranges::sort(values);
    return [values](int percent) { return values[(values.size() - 1) * percent / 100]; };
  };

  const auto gradient = sorted(&PatchSample::gradient);
  for (const int percent : {10, 50, 75, 95}) *feature++ = magnitude(gradient(percent));
  const auto level = sorted(&PatchSample::mean);
  for (const int percent : {10, 50, 90}) *feature++ = level(percent) / 255;
  *feature++ = magnitude(level(95) - level(5));
  // Paper shows between the ridges, so the lightest level is the same everywhere. In a negative, the darkest is.
  for (const float side : {1.4F, -1.4F}) {
    const auto envelope = sorted([side](const PatchSample& patch) { return patch.mean + side * patch.deviation; });
    *feature++ = magnitude(envelope(75) - envelope(25));
    *feature++ = magnitude(envelope(90) - envelope(10));
  }

  // The same sums of the patches with ridges, of the smooth ones, and of those with shading or edges.
  const auto coherence = [](const PatchSample& patch) { return patch.directed / (patch.gradient + 1); };
  const auto is_ridged = [&](const PatchSample& p) {
    return ramp(coherence(p), 0.5F, 0.75F) * ramp(p.gradient / (p.slope + 0.5F), 4, 9);
  };
  const auto is_smooth = [](const PatchSample& p) { return 1 - ramp(p.gradient, 2, 7); };
  const auto is_shaded = [](const PatchSample& p) { return ramp(p.slope / (p.gradient + 1), 0.15F, 0.5F); };
  const auto describe = [&](const auto& weight_of) {
    float weights = 0.1F, mean = 0.1F * level(50), squares = mean * level(50), deviation = 0;
    for (const PatchSample& patch : patches) {
      const float weight = weight_of(patch);
      weights += weight, mean += weight * patch.mean, squares += weight * patch.mean * patch.mean,
          deviation += weight * patch.deviation;
    }
    mean /= weights;
    *feature++ = std::sqrt(weights / static_cast<float>(patches.size()));
    *feature++ = mean / 255;
    *feature++ = magnitude(std::sqrt(std::max(squares / weights - mean * mean, 0.0F)));
    *feature++ = magnitude(deviation / weights);
    return std::pair(mean, deviation / weights);
  };
  const auto [finger, ridges] = describe(is_ridged);
  const float ground = describe(is_smooth).first;
  describe(is_shaded);
  *feature++ = magnitude(std::abs(ground - finger) / (ridges + 1));
  *feature++ = magnitude(std::min(finger, 255 - finger) / (ridges + 1));
  *feature++ = sorted(coherence)(80);
  *feature = magnitude(sorted(&PatchSample::slope)(50));
  return appearance;
}

}  // namespace ridgeq::contact
