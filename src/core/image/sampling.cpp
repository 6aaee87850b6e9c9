#include "core/image/sampling.hpp"

#include "core/image/filters.hpp"
#include "core/image/luma.hpp"
#include "core/image/resize.hpp"
#include "core/image/warp.hpp"

namespace ridgeq {
namespace {

const Affine kHalving = Affine::rescaling(0.5F, 0.5F);

Affine upright_to_stored(const ImageView& image) {
  const auto [right, bottom] = position(image.width - 1, image.height - 1);
  switch (image.orientation) {
    case Orientation::flip_horizontal:
      return {{right, 0}, {-1, 0}, {0, 1}};
    case Orientation::rotate_180:
      return {{right, bottom}, {-1, 0}, {0, -1}};
    case Orientation::flip_vertical:
      return {{0, bottom}, {1, 0}, {0, -1}};
    case Orientation::transpose:
      return {{0, 0}, {0, 1}, {1, 0}};
    case Orientation::rotate_90:
      return {{0, bottom}, {0, -1}, {1, 0}};
    case Orientation::transverse:
      return {{right, bottom}, {0, -1}, {-1, 0}};
    case Orientation::rotate_270:
      return {{right, 0}, {0, 1}, {-1, 0}};
    default:
      return {};
  }
}

GreyPlane warp_grey(GreyView source, const Affine& to_source, Size size) {
  return std::move(warp_linear(source, 1, to_source, size).front());
}

// Video's luma runs from 16 to 235, and its chroma 112 each way from 128.
void stretch_video_luma(GreyPlane& luma) {
  for_each_pixel([](std::uint8_t& level) { level = grey_level((level - 16) * (255.0F / 219)); }, luma);
}

/// BT.601, as JPEG uses it.
RgbPlanes with_chroma(const GreyPlane& luma, const ImageView& image, const Affine& to_luma) {
  std::vector<GreyPlane> chroma;
  const int depth = image.format == PixelFormat::i420 ? 1 : 2;
  for (int plane = 1; chroma.size() < 2; ++plane) {
    const GreyView stored{image.planes[plane].data, (image.width + 1) / 2, (image.height + 1) / 2,
                          image.planes[plane].stride};
    for (GreyPlane& one : warp_linear(stored, depth, kHalving * to_luma, luma.size())) chroma.push_back(std::move(one));
  }
  if (image.format == PixelFormat::nv21) std::swap(chroma[0], chroma[1]);
  const auto channel = [&, gain = image.video_range ? 255.0F / 224 : 1](float of_u, float of_v) {
    const auto level = [=](int y, int u, int v) {
      return grey_level(y + gain * (of_u * (u - 128) + of_v * (v - 128)));
    };
    return map_pixels(level, luma, chroma[0], chroma[1]);
  };
  return {channel(0, 1.402F), channel(-0.3441F, -0.7141F), channel(1.772F, 0)};
}

/// The stored pixels that sampling reads. Never empty.
Box footprint(const ImageView& image, const Affine& to_source, Size size) {
  const float margin = 3 * std::max(1.0F, to_source.scale());
  const auto span = [&](float Vector::*axis, int limit) {
    const float across = to_source.right.*axis * static_cast<float>(size.width - 1);
    const float down = to_source.down.*axis * static_cast<float>(size.height - 1);
    const float low = to_source.origin.*axis + std::min(across, 0.0F) + std::min(down, 0.0F) - margin;
    const auto within = [limit](float at) {
      return static_cast<int>(std::clamp(at, 0.0F, static_cast<float>(limit - 1)));
    };
    return std::pair(within(low), within(low + std::abs(across) + std::abs(down) + 2 * margin) - within(low) + 1);
  };
  const auto [x, width] = span(&Vector::x, image.width);
  const auto [y, height] = span(&Vector::y, image.height);
  return {x, y, width, height};
}

}  // namespace

RgbPlanes thumbnail(const ImageView& image, Size size) {
  return sample_rgb(image, Affine::between(size, upright_size(image)), size);
}

GreyPlane sample_grey(const ImageView& image, const Affine& to_upright, Size size) {
  Affine to_source = upright_to_stored(image) * to_upright;
  const Box part = footprint(image, to_source, size);
  to_source.origin += -position(part.x, part.y);
  GreyPlane storage;
  GreyView source = stored_luma(image, part, storage);
  while (to_source.scale() >= 2 && std::min(source.width, source.height) >= 2) {
    source = storage = halved(source);
    to_source = kHalving * to_source;
  }
  if (to_source.scale() >= kAliasingStep) source = storage = gaussian_blur(GreyPlane(source), 0.85F, 1);
  GreyPlane sampled = warp_grey(source, to_source, size);
  if (image.video_range) stretch_video_luma(sampled);
  return sampled;
}

RgbPlanes sample_rgb(const ImageView& image, const Affine& to_upright, Size size) {
  const Affine to_source = upright_to_stored(image) * to_upright;
  const bool shrinks = to_source.scale() >= kAliasingStep;
  std::vector<GreyPlane> planes = warp_linear(grey_view(image), bytes_per_pixel(image.format),
                                              shrinks ? to_source * kHalving : to_source, shrinks ? size * 2 : size);
  if (shrinks) std::ranges::transform(planes, planes.begin(), [](const GreyPlane& plane) { return halved(plane); });
  if (image.video_range) stretch_video_luma(planes[0]);
  if (image.format >= PixelFormat::nv21) return with_chroma(planes[0], image, to_source);
  if (image.format == PixelFormat::grey)
    return {GreyPlane(planes[0].view()), GreyPlane(planes[0].view()), std::move(planes[0])};
  const int red = is_red_first(image.format) ? 0 : 2;
  return {std::move(planes[red]), std::move(planes[1]), std::move(planes[2 - red])};
}

GreyView upright_grey(const ImageView& image, GreyPlane& storage) {
  GreyView luma = stored_luma(image, {0, 0, image.width, image.height}, storage);
  if (image.orientation == Orientation::upright && !image.video_range) return luma;
  storage = warp_grey(luma, upright_to_stored(image), upright_size(image));
  if (image.video_range) stretch_video_luma(storage);
  return storage;
}

}  // namespace ridgeq
