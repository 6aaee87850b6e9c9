#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "ridgeq/image.hpp"

namespace ridgeq {

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Box&) const = default;
};

/// One channel of samples that something else owns. Nothing outside its rows may be read.
template <typename T>
struct View {
  T* data = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< In samples.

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

  [[nodiscard]] int width() const { return view_.width; }
  [[nodiscard]] int height() const { return view_.height; }
  [[nodiscard]] std::ptrdiff_t stride() const { return view_.stride; }
  [[nodiscard]] T* row(int y) { return view_.row(y); }
  [[nodiscard]] const T* row(int y) const { return view_.row(y); }
  T& operator()(int x, int y) { return view_(x, y); }
  const T& operator()(int x, int y) const { return view_(x, y); }
  [[nodiscard]] View<T> view() { return view_; }
  [[nodiscard]] View<const T> view() const { return view_; }

 private:
  static constexpr std::ptrdiff_t kLanes = kVectorBytes / sizeof(T);

  static std::size_t samples(std::ptrdiff_t stride, int height) { return stride * height + 2 * kLanes; }

  std::unique_ptr<std::byte[]> storage_;
  View<T> view_;
};

}  // namespace ridgeq
