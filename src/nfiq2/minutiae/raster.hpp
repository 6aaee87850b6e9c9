#pragma once

#include <cstddef>
#include <cstdint>

#include "core/image/plane.hpp"

namespace ridgeq::minutiae {

/// Bytes in rows without padding. NFIQ 2's filters wrap from the end of one row to the start of the next, which a
/// linear index reproduces. A margin of more than a row lies before the first row and after the last.
class Raster {
 public:
  Raster(int width, int height, std::uint8_t value)
      : width_(width), height_(height), storage_(width * height + 2 * margin(), 1, value) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int size() const { return width_ * height_; }
  [[nodiscard]] std::uint8_t* row(int y) { return storage_.row(0) + margin() + std::ptrdiff_t{y} * width_; }
  [[nodiscard]] const std::uint8_t* row(int y) const { return storage_.row(0) + margin() + std::ptrdiff_t{y} * width_; }
  std::uint8_t operator()(int x, int y) const { return row(y)[x]; }
  [[nodiscard]] GreyView view() const { return {row(0), width_, height_, width_}; }

 private:
  [[nodiscard]] int margin() const { return (width_ / 64 + 3) * 64; }

  int width_;
  int height_;
  Plane<std::uint8_t> storage_;
};

}  // namespace ridgeq::minutiae
