#include <algorithm>

#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/ridge_energy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

/// Sums over a five-point cross, twice. The result goes to `smooth`, which needs four rows before it and two after.
void smooth_twice(const Raster& image, std::int16_t* smooth) {
  const int width = image.width();
  const std::uint8_t* pixels = image.row(0);
  // The first pass lies a row and a vector further on, so that the second overwrites only what it has finished with.
  std::int16_t* first = smooth + width + kShortLanes;
  for (int n = 3 * width; n < image.size(); n += kShortLanes) {
    const Shorts across =
        hn::Add(hn::Add(load_bytes(pixels + n - 1), load_bytes(pixels + n)), load_bytes(pixels + n + 1));
    const Shorts down = hn::Add(load_bytes(pixels + n - width), load_bytes(pixels + n + width));
    hn::StoreU(hn::Add(across, down), kShorts, first + n);
  }
  // NFIQ 2 starts with white in its delay lines.
  const int start = 2 * width + 5;
  std::fill(first - 3 * width, first + start, 5 * 255);
  for (int n = start; n <= start + width; ++n) {
    first[n] = static_cast<std::int16_t>(2 * 255 + (n == start ? 0 : pixels[n]) + pixels[n + 1] + pixels[n + width]);
  }
  for (int n = -2 * width; n < image.size() - 2 * width; n += kShortLanes) {
    const std::int16_t* at = first + n;
    const Shorts across =
        hn::Add(hn::Add(hn::LoadU(kShorts, at - 1), hn::LoadU(kShorts, at)), hn::LoadU(kShorts, at + 1));
    const Shorts down = hn::Add(hn::LoadU(kShorts, at - width), hn::LoadU(kShorts, at + width));
    hn::StoreU(hn::Add(across, down), kShorts, smooth + n);
  }
}

/// Stores the energy of the cells that one vector spans: the Laplacian times the rest of the Hessian.
template <typename Tag>
HWY_INLINE void measure_cells(Tag tag, const std::int16_t* top_left, int width, std::int32_t* u, std::int32_t* v) {
  const hn::RepartitionToWide<Tag> wide;
  hn::Vec<Tag> centre[kCell + 2], sides[kCell + 2], slope[kCell + 2];
  unrolled<kCell + 2>([&](auto y) HWY_ATTR {
    const std::int16_t* at = top_left + (y - 1) * width;
    centre[y] = hn::LoadU(tag, at);
    sides[y] = hn::Add(hn::LoadU(tag, at + 1), hn::LoadU(tag, at - 1));
    slope[y] = hn::Sub(hn::LoadU(tag, at + 1), hn::LoadU(tag, at - 1));
  });
  auto straight = hn::Zero(wide);
  auto diagonal = hn::Zero(wide);
  unrolled<kCell>([&](auto y) HWY_ATTR {
    const auto laplacian = hn::Sub(hn::Add(sides[y], sides[y + 2]), hn::ShiftLeft<2>(centre[y + 1]));
    straight = hn::Add(straight, pair_products(laplacian, hn::Sub(sides[y + 1], hn::Add(centre[y], centre[y + 2]))));
    diagonal = hn::Add(diagonal, pair_products(laplacian, hn::Sub(slope[y + 2], slope[y])));
  });
  straight = hn::ShiftLeft<3>(straight);
  diagonal = hn::ShiftLeft<2>(diagonal);
  const auto cells = hn::Add(hn::ConcatEven(wide, diagonal, straight), hn::ConcatOdd(wide, diagonal, straight));
  const hn::Half<decltype(wide)> half;
  hn::StoreU(hn::LowerHalf(half, cells), half, u);
  hn::StoreU(hn::UpperHalf(half, cells), half, v);
}

void measure_energy(const Raster& image, CellVectors& energy) {
  const int width = image.width();
  Plane<std::int16_t> storage(image.size() + 6 * width + 2 * kShortLanes, 1);
  std::int16_t* smooth = storage.row(0) + 4 * width;
  smooth_twice(image, smooth);
  // NFIQ 2 leaves the last row and the first cell at zero, and measures the first column three rows too high.
  for (int j = 0; j < energy.u.height() - 1; ++j) {
    const std::int16_t* row = smooth + kCell * j * width;
    for (int next = kCell; next < width; next += kShortLanes) {
      const int x = std::min(next, width - kShortLanes);
      measure_cells(kShorts, row + x, width, &energy.u(x / kCell, j), &energy.v(x / kCell, j));
    }
    if (j > 0)
      measure_cells(hn::FixedTag<std::int16_t, kCell>{}, row - 3 * width, width, energy.u.row(j), energy.v.row(j));
  }
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(measure_energy);

CellVectors ridge_energy(const Raster& image) {
  const int columns = image.width() / kCell;
  const int rows = image.height() / kCell;
  CellVectors energy{Cells(columns, rows, 0), Cells(columns, rows, 0)};
  HWY_DYNAMIC_DISPATCH(measure_energy)(image, energy);
  return energy;
}

}  // namespace ridgeq::minutiae
#endif
