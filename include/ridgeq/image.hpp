#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "ridgeq/export.h"

namespace ridgeq {

using Bytes = std::span<const std::uint8_t>;

/// Eight bits a sample. The YUV formats are BT.601 with chroma at half size, as phone cameras give them.
enum class PixelFormat : std::uint8_t { grey, rgb, bgr, rgba, bgra, nv21, nv12, i420 };

/// What to do to the stored pixels to make them upright. Turns are clockwise; the values are EXIF's.
enum class Orientation : std::uint8_t {
  upright = 1,
  flip_horizontal,
  rotate_180,
  flip_vertical,
  transpose,
  rotate_90,
  transverse,
  rotate_270
};

/// Pixels that the caller owns. Nothing copies them.
struct RIDGEQ_API ImageView {
  struct Buffer {
    const std::uint8_t* data = nullptr;
    std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next.
  };

  ImageView() = default;

  /// One buffer, with any chroma planes right after the luma. A stride of 0 means rows without padding.
  /// Throws Error for a null pointer, an empty size or a stride shorter than a row.
  ImageView(const std::uint8_t* data, int width, int height, PixelFormat format, std::ptrdiff_t stride = 0);

  std::array<Buffer, 3> planes{};  ///< Packed pixels or Y; then VU, UV or U; then V. Set them for separate buffers.
  int width = 0;                   ///< As stored.
  int height = 0;
  PixelFormat format = PixelFormat::grey;
  Orientation orientation = Orientation::upright;
  /// The upright picture is a mirror image, as a saved selfie may be. A camera's own buffers are not, even a front
  /// camera's: only their preview is mirrored.
  bool mirrored = false;
  /// Of grey and YUV: luma runs from 16 to 235 and chroma from 16 to 240, not from 0 to 255.
  bool video_range = false;

  [[nodiscard]] int upright_width() const { return orientation >= Orientation::transpose ? height : width; }
  [[nodiscard]] int upright_height() const { return orientation >= Orientation::transpose ? width : height; }
};

/// Bytes a pixel in the first plane.
constexpr int bytes_per_pixel(PixelFormat format) {
  switch (format) {
    case PixelFormat::rgb:
    case PixelFormat::bgr:
      return 3;
    case PixelFormat::rgba:
    case PixelFormat::bgra:
      return 4;
    default:
      return 1;
  }
}

/// Owned pixels without padding, laid out as ImageView's constructor expects. Move-only.
class RIDGEQ_API Image {
 public:
  Image() = default;
  Image(int width, int height, PixelFormat format);  ///< The pixels are left unset.

  [[nodiscard]] bool empty() const { return !pixels_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] PixelFormat format() const { return format_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return std::ptrdiff_t{width_} * bytes_per_pixel(format_); }
  [[nodiscard]] std::size_t size() const;  ///< Bytes, in all planes.
  [[nodiscard]] std::uint8_t* row(int y) { return pixels_.get() + y * stride(); }
  [[nodiscard]] const std::uint8_t* row(int y) const { return pixels_.get() + y * stride(); }
  [[nodiscard]] ImageView view() const { return {pixels_.get(), width_, height_, format_}; }

 private:
  std::unique_ptr<std::uint8_t[]> pixels_;
  int width_ = 0;
  int height_ = 0;
  PixelFormat format_ = PixelFormat::grey;
};

}  // namespace ridgeq
