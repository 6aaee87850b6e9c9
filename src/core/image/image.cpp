#include "ridgeq/image.hpp"

#include "ridgeq/error.hpp"

namespace ridgeq {
namespace {

std::ptrdiff_t half_up(std::ptrdiff_t size) { return (size + 1) / 2; }

}  // namespace

ImageView::ImageView(const std::uint8_t* data, int width, int height, PixelFormat format, std::ptrdiff_t stride)
    : width(width), height(height), format(format) {
  if (data == nullptr || width <= 0 || height <= 0) throw Error("an image needs pixels, a width and a height");
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{width} * bytes_per_pixel(format);
  if (stride == 0) stride = row_bytes;
  if (stride < row_bytes) throw Error("an image's stride must be at least the bytes of one row");
  planes[0] = {data, stride};
  if (format == PixelFormat::i420) {
    planes[1] = {data + stride * height, half_up(stride)};
    planes[2] = {planes[1].data + half_up(stride) * half_up(height), half_up(stride)};
  } else if (format >= PixelFormat::nv21) {
    planes[1] = {data + stride * height, 2 * half_up(stride)};
  }
}

Image::Image(int width, int height, PixelFormat format) : width_(width), height_(height), format_(format) {
  if (width <= 0 || height <= 0) throw Error("an image needs a width and a height");
  pixels_ = std::make_unique_for_overwrite<std::uint8_t[]>(size());
}

std::size_t Image::size() const {
  const std::ptrdiff_t chroma = format_ >= PixelFormat::nv21 ? 2 * half_up(width_) * half_up(height_) : 0;
  return static_cast<std::size_t>(stride() * height_ + chroma);
}

}  // namespace ridgeq
