#include "core/image/cells.hpp"

#include "core/image/filters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

/// Lines of column sums, long enough for a whole vector of cells.
FloatPlane column_sums(const FloatPlane& picture, int lines) {
  return {picture.width() + kCellPixels * kLanes, lines, 0};
}

HWY_INLINE void add_up_cells(const float* columns, float scale, float* cells, int count) {
  for (std::ptrdiff_t x = 0; x < count; x += kLanes) {
    Floats a, b, c, d;
    hn::LoadInterleaved4(kFloats, columns + kCellPixels * x, a, b, c, d);
    store(((a + b) + (c + d)) * all(scale), cells + x);
  }
}

void average_cells(const FloatPlane& picture, int power, FloatPlane& cells) {
  FloatPlane sums = column_sums(picture, 1);
  for (int row = 0; row < cells.height(); ++row) {
    for (int x = 0; x < picture.width(); x += kLanes) {
      Floats sum = all(0);
      for (int y = 0; y < kCellPixels; ++y) {
        const Floats pixel = load(&picture(x, row * kCellPixels + y));
        sum += power == 1 ? pixel : power == 2 ? pixel * pixel : pixel * pixel * pixel;
      }
      store(sum, &sums(x, 0));
    }
    add_up_cells(sums.row(0), 1.0F / (kCellPixels * kCellPixels), cells.row(row), cells.width());
  }
}

void sum_gradients(const FloatPlane& picture, StructureTensor& tensor) {
  const auto [width, height] = picture.size();
  FloatPlane sums = column_sums(picture, 3);
  for (int row = 0; row < height / kCellPixels; ++row) {
    for (int x = 0; x < width; x += kLanes) {
      Floats xx = all(0), yy = xx, xy = xx;
      for (int y = row * kCellPixels; y < (row + 1) * kCellPixels; ++y) {
        const Floats dx = load_as(kFloats, picture.row(y) + x + 1) - load_as(kFloats, picture.row(y) + x - 1);
        const Floats dy = load(&picture(x, std::min(y + 1, height - 1))) - load(&picture(x, std::max(y - 1, 0)));
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
      }
      store(xx - yy, &sums(x, 0));
      store(xy + xy, &sums(x, 1));
      store(xx + yy, &sums(x, 2));
    }
    int line = 0;
    for (FloatPlane* cells : {&tensor.cosine, &tensor.sine, &tensor.energy}) {
      sums(0, line) = sums(width - 1, line) = 0;  // These columns lack a neighbour.
      add_up_cells(sums.row(line++), 1, cells->row(row), cells->width());
    }
  }
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {

HWY_EXPORT(average_cells);
HWY_EXPORT(sum_gradients);

FloatPlane cell_means(const FloatPlane& picture, int power) {
  FloatPlane cells(picture.size() / kCellPixels);
  HWY_DYNAMIC_DISPATCH(average_cells)(picture, power, cells);
  return cells;
}

FloatPlane blur_cells(const FloatPlane& cells, float sigma) { return gaussian_blur(cells, sigma / kCellPixels); }

StructureTensor StructureTensor::of(const FloatPlane& picture) {
  const Size cells = picture.size() / kCellPixels;
  StructureTensor tensor{FloatPlane(cells), FloatPlane(cells), FloatPlane(cells)};
  HWY_DYNAMIC_DISPATCH(sum_gradients)(picture, tensor);
  return tensor;
}

StructureTensor StructureTensor::smoothed(float sigma) const {
  return {blur_cells(cosine, sigma), blur_cells(sine, sigma), blur_cells(energy, sigma)};
}

}  // namespace ridgeq
#endif
