#include "core/segment/zhu2006/blocks.hpp"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/segment/zhu2006/blocks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::segment::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Lowers `columns` to the row's pixels, and returns the darkest.
int darken(const std::uint8_t* row, int width, std::uint8_t* columns) {
  const hn::ScalableTag<std::uint8_t> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  if (width < lanes) {
    std::transform(row, row + width, columns, columns, [](auto a, auto b) { return std::min(a, b); });
    return *std::min_element(row, row + width);
  }
  auto darkest = hn::Set(d, 255);
  for (int next = 0; next < width; next += lanes) {
    const int x = std::min(next, width - lanes);
    const auto pixels = hn::LoadU(d, row + x);
    hn::StoreU(hn::Min(pixels, hn::LoadU(d, columns + x)), d, columns + x);
    darkest = hn::Min(darkest, pixels);
  }
  const hn::ScalableTag<std::int16_t> wide;
  const hn::Half<decltype(d)> half;
  const auto folded = hn::Min(hn::LowerHalf(half, darkest), hn::UpperHalf(half, darkest));
  return hn::GetLane(hn::MinOfLanes(wide, hn::PromoteTo(wide, folded)));
}

/// Deals a row of pixels, given in pairs, into eight planes. It runs on to a whole vector.
void deal(const std::uint16_t* pairs, int blocks, std::int16_t* planes, std::ptrdiff_t stride) {
  const hn::CappedTag<std::uint16_t, kGroup> d;
  const hn::RebindToSigned<decltype(d)> signed_d;
  for (int block = 0; block < blocks; block += static_cast<int>(hn::Lanes(d))) {
    hn::Vec<decltype(d)> pair[4];
    hn::LoadInterleaved4(d, pairs + 4 * block, pair[0], pair[1], pair[2], pair[3]);
    for (int i = 0; i < 4; ++i) {
      std::int16_t* even = planes + 2 * i * stride + block;
      hn::StoreU(hn::BitCast(signed_d, hn::And(pair[i], hn::Set(d, 255))), signed_d, even);
      hn::StoreU(hn::BitCast(signed_d, hn::ShiftRight<8>(pair[i])), signed_d, even + stride);
    }
  }
}

}  // namespace ridgeq::segment::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::segment {
namespace {

HWY_EXPORT(darken);
HWY_EXPORT(deal);

constexpr int kWhite = 244;

/// The start and the length of what is not white, with a block more at each end. Empty if all is white.
std::pair<int, int> marked(const std::vector<std::uint8_t>& darkest) {
  const auto is_mark = [](int level) { return level < kWhite; };
  const int first = std::max(static_cast<int>(std::ranges::find_if(darkest, is_mark) - darkest.begin()) - kBlock, 0);
  const auto end = static_cast<int>(darkest.rend() - std::find_if(darkest.rbegin(), darkest.rend(), is_mark));
  if (end == 0) return {0, 0};
  return {first, std::min(end + kBlock, static_cast<int>(darkest.size())) - first};
}

int mirrored(int place, int size) {
  const int folded = (place % (2 * size) + 2 * size) % (2 * size);
  return std::min(folded, 2 * size - 1 - folded);
}

}  // namespace

Box marked_box(GreyView print) {
  if (print.width <= 0 || print.height <= 0) return {};
  std::vector<std::uint8_t> columns(print.width, 255);
  std::vector<std::uint8_t> rows(print.height);
  for (int y = 0; y < print.height; ++y) {
    rows[y] = HWY_DYNAMIC_DISPATCH(darken)(print.row(y), print.width, columns.data());
  }
  const auto [x, width] = marked(columns);
  const auto [y, height] = marked(rows);
  return {x, y, width, height};
}

Grid grid_over(GreyView print) {
  const Box box = marked_box(print);
  return {box.x, box.y, (box.width + kBlock - 1) / kBlock, (box.height + kBlock - 1) / kBlock};
}

BlockPixels::BlockPixels(GreyView print, const Grid& grid) : grid(grid), planes(grid, kBlock * kBlock) {
  const int left = grid.left - kBlock;
  const int right = left + grid.stride() * kBlock;
  const int start = std::max(left, 0);
  const int end = std::min(right, print.width);
  std::vector<std::pair<int, int>> outside;
  for (int x = left; x < right; ++x) {
    if (x < start || x >= end) outside.emplace_back(x - left, mirrored(x, print.width));
  }
  std::vector<std::uint16_t> pairs(std::size_t{kBlock / 2} * (grid.stride() + kGroup));
  auto* line = reinterpret_cast<std::uint8_t*>(pairs.data());
  for (int y = -kBlock; y < (grid.rows + 1) * kBlock; ++y) {
    const std::uint8_t* row = print.row(mirrored(grid.top + y, print.height));
    std::copy(row + start, row + end, line + start - left);
    for (const auto& [to, from] : outside) line[to] = row[from];
    std::int16_t* first = planes[(y & 7) * kBlock] + grid.index(y >> 3, -1);
    HWY_DYNAMIC_DISPATCH(deal)(pairs.data(), grid.stride(), first, planes.stride());
  }
}

}  // namespace ridgeq::segment
#endif
