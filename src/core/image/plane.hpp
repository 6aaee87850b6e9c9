#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "core/image/geometry.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq {

/// One channel of samples that something else owns. Nothing outside its rows may be read.
template <typename T>
struct View {
  T* data = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< In samples.

  [[nodiscard]] Size size() const { return {width, height}; }
  [[nodiscard]] T* row(int y) const { return data + y * stride; }
  T& operator()(int x, int y) const { return row(y)[x]; }
  [[nodiscard]] View crop(const Box& box) const { return {row(box.y) + box.x, box.width, box.height, stride}; }
  operator View<const T>() const requires(!std::is_const_v<T>) { return {data, width, height, stride}; }
};

using GreyView = View<const std::uint8_t>;

/// The first plane of a grey or YUV image, as stored.
inline GreyView grey_view(const ImageView& image) {
  return {image.planes[0].data, image.width, image.height, image.planes[0].stride};
}

inline ImageView image_view(GreyView grey) {
  return {grey.data, grey.width, grey.height, PixelFormat::grey, grey.stride};
}

/// One owned channel. Move-only. Rows start on a vector boundary and are padded to one, and a spare vector lies before
/// the first row and after the last, so that kernels need no scalar tails.
template <typename T>
class Plane {
 public:
  static constexpr int kVectorBytes = 64;

  Plane() = default;

  /// The samples are left unset.
  Plane(int width, int height) {
    const std::ptrdiff_t stride = (std::ptrdiff_t{width} + kLanes - 1) / kLanes * kLanes;
    // Aligned here: glibc before 2.38 cannot reuse a freed aligned block for its like, so a batch's heap would grow.
    const std::size_t bytes = samples(stride, height) * sizeof(T);
    std::size_t room = bytes + kVectorBytes;
    storage_ = std::make_unique_for_overwrite<std::byte[]>(room);
    void* start = storage_.get();
    view_ = {static_cast<T*>(std::align(kVectorBytes, bytes, start, room)) + kLanes, width, height, stride};
  }

  /// Sets the padding too.
  Plane(int width, int height, T value) : Plane(width, height) {
    std::fill_n(row(0) - kLanes, samples(view_.stride, height), value);
  }

  explicit Plane(Size size) : Plane(size.width, size.height) {}
  Plane(Size size, T value) : Plane(size.width, size.height, value) {}

  /// A copy.
  explicit Plane(View<const T> samples) : Plane(samples.size()) {
    for (int y = 0; y < height(); ++y) std::copy_n(samples.row(y), width(), row(y));
  }

  [[nodiscard]] bool empty() const { return width() == 0 || height() == 0; }
  [[nodiscard]] Size size() const { return view_.size(); }
  [[nodiscard]] int width() const { return view_.width; }
  [[nodiscard]] int height() const { return view_.height; }
  [[nodiscard]] std::ptrdiff_t stride() const { return view_.stride; }
  [[nodiscard]] T* row(int y) { return view_.row(y); }
  [[nodiscard]] const T* row(int y) const { return view_.row(y); }
  T& operator()(int x, int y) { return view_(x, y); }
  const T& operator()(int x, int y) const { return view_(x, y); }
  [[nodiscard]] View<T> view() { return view_; }
  [[nodiscard]] View<const T> view() const { return view_; }
  operator View<const T>() const { return view_; }

 private:
  static constexpr std::ptrdiff_t kLanes = std::max<std::size_t>(kVectorBytes / sizeof(T), 1);

  static std::size_t samples(std::ptrdiff_t stride, int height) { return stride * height + 2 * kLanes; }

  std::unique_ptr<std::byte[]> storage_;
  View<T> view_;
};

using GreyPlane = Plane<std::uint8_t>;
using FloatPlane = Plane<float>;

/// Calls `visit` with each pixel's samples in planes or views of one size, in reading order.
template <typename Visit, typename First, typename... Others>
void for_each_pixel(Visit visit, First&& first, Others&&... others) {
  const Size size = first.size();
  const auto visit_row = [&visit, width = size.width](auto*... rows) {
    for (int x = 0; x < width; ++x) visit(rows[x]...);
  };
  for (int y = 0; y < size.height; ++y) visit_row(first.row(y), others.row(y)...);
}

/// The plane of what `compute` makes of each pixel's samples.
template <typename Compute, typename First, typename... Others>
auto map_pixels(Compute compute, const First& first, const Others&... others) {
  Plane<std::decay_t<decltype(compute(*first.row(0), *others.row(0)...))>> result(first.size());
  for_each_pixel([compute](auto& out, const auto&... in) { out = compute(in...); }, result, first, others...);
  return result;
}

/// The nearest grey level.
inline std::uint8_t grey_level(float value) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is never negative, and this form is vectorised.
  return static_cast<std::uint8_t>(static_cast<int>(std::min(std::max(value, 0.0F), 255.0F) + 0.5F));
}

/// A mask is 255 where it holds, and 0 elsewhere.
inline std::uint8_t mask_level(bool holds) { return holds ? 255 : 0; }

/// Between the samples. Those at the edges repeat outwards.
inline float interpolated(const FloatPlane& plane, Vector at) {
  const float x = std::clamp(at.x, 0.0F, static_cast<float>(plane.width() - 1));
  const float y = std::clamp(at.y, 0.0F, static_cast<float>(plane.height() - 1));
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto along = [&](int row) {
    return mix(plane(left, row), plane(std::min(left + 1, plane.width() - 1), row), x - static_cast<float>(left));
  };
  return mix(along(top), along(std::min(top + 1, plane.height() - 1)), y - static_cast<float>(top));
}

inline Image to_image(GreyView grey) {
  Image image(grey.width, grey.height, PixelFormat::grey);
  for (int y = 0; y < grey.height; ++y) std::copy_n(grey.row(y), grey.width, image.row(y));
  return image;
}

}  // namespace ridgeq
