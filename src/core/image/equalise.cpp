#include "core/image/equalise.hpp"

#include <array>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/equalise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

/// A word of `tables` holds what the four tiles around a pixel make of a level. `starts` has each column's table.
void map_row(std::uint8_t* row, int width, const std::int32_t* tables, const std::int32_t* starts, const float* across,
             float down) {
  for (int x = 0; x < width; x += kLanes) {
    const Ints levels = hn::PromoteTo(kInts, hn::Load(kNarrowBytes, row + x));
    const Ints words = hn::GatherIndex(kInts, tables, hn::Load(kInts, starts + x) + levels);
    const auto tile = [&](int index) HWY_ATTR {
      return hn::ConvertTo(kFloats, hn::And(hn::ShiftRightSame(words, 8 * index), hn::Set(kInts, 255)));
    };
    const Floats upper = tile(0) + (tile(1) - tile(0)) * load(across + x);
    const Floats lower = tile(2) + (tile(3) - tile(2)) * load(across + x);
    store_as(upper + (lower - upper) * all(down), row + x);
  }
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {
namespace {

HWY_EXPORT(map_row);

using ToneCurve = std::array<std::uint8_t, 256>;

ToneCurve curve_of(GreyView tile, float clip_limit) {
  // Two histograms take the pixels in turn, since a blank area's would all wait for one counter.
  std::array<std::array<int, 256>, 2> counts{};
  for (int y = 0; y < tile.height; ++y) {
    for (int x = 0; x < tile.width; ++x) ++counts[x % 2][tile(x, y)];
  }
  const int area = tile.size().area();
  const int limit = std::max(1, static_cast<int>(clip_limit * area / 256));
  std::array<int, 256> below{};
  for (int level = 0, sum = 0; level < 256; ++level)
    below[level] = sum += std::min(counts[0][level] + counts[1][level], limit);
  const float spread = static_cast<float>(area - below.back()) / 256;
  ToneCurve curve;
  for (int level = 0; level < 256; ++level)
    curve[level] = grey_level((below[level] + spread * (level + 1)) * (255.0F / area));
  return curve;
}

/// The last tile whose centre does not lie past pixel `at`, from -1 on, and how far `at` is on the way to the next.
std::pair<int, float> between_tiles(int at, int size, int tiles) {
  const float place = (at + 0.5F) * tiles / size + 0.5F;
  return {static_cast<int>(place) - 1, place - std::floor(place)};
}

}  // namespace

void equalise(GreyPlane& picture, int tile, float clip_limit) {
  const auto [width, height] = picture.size();
  const int columns = std::max(1, width / tile);
  const int rows = std::max(1, height / tile);
  Plane<ToneCurve> curves(columns, rows);
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const int x = i * width / columns;
      const int y = j * height / rows;
      curves(i, j) =
          curve_of(picture.view().crop({x, y, (i + 1) * width / columns - x, (j + 1) * height / rows - y}), clip_limit);
    }
  }

  Plane<std::int32_t> starts(width, 1, 0);
  FloatPlane across(width, 1, 0);
  for (int x = 0; x < width; ++x) {
    const auto [column, share] = between_tiles(x, width, columns);
    starts(x, 0) = 256 * (column + 1);
    across(x, 0) = share;
  }
  std::vector<std::int32_t> tables(256 * (columns + std::size_t{1}));
  for (int y = 0, tabled = -2; y < height; ++y) {
    const auto [row, down] = between_tiles(y, height, rows);
    const auto curve = [&](int i, int j) { return curves(std::clamp(i, 0, columns - 1), std::clamp(j, 0, rows - 1)); };
    for (int i = -1; row != tabled && i < columns; ++i) {
      const ToneCurve a = curve(i, row), b = curve(i + 1, row), c = curve(i, row + 1), d = curve(i + 1, row + 1);
      for (int level = 0; level < 256; ++level)
        tables[256 * (i + 1) + level] = a[level] | b[level] << 8 | c[level] << 16 | d[level] << 24;
    }
    tabled = row;
    HWY_DYNAMIC_DISPATCH(map_row)(picture.row(y), width, tables.data(), starts.row(0), across.row(0), down);
  }
}

}  // namespace ridgeq
#endif
