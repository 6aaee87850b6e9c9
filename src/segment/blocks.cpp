#include "segment/blocks.hpp"

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "segment/blocks.cpp"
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

/// From a block before the first level that is not white to a block after the last. Empty if all are.
cv::Range marked(const std::vector<std::uint8_t>& darkest) {
  const auto is_mark = [](int level) { return level < kWhite; };
  const auto first = static_cast<int>(std::ranges::find_if(darkest, is_mark) - darkest.begin());
  const auto end = static_cast<int>(darkest.rend() - std::find_if(darkest.rbegin(), darkest.rend(), is_mark));
  if (end == 0) return {0, 0};
  return {std::max(first - kBlock, 0), std::min(end + kBlock, static_cast<int>(darkest.size()))};
}

int mirrored(int place, int size) { return cv::borderInterpolate(place, size, cv::BORDER_REFLECT); }

}  // namespace

Grid grid_over(GreyView print) {
  if (print.width <= 0 || print.height <= 0) return {};
  std::vector<std::uint8_t> columns(print.width, 255);
  std::vector<std::uint8_t> rows(print.height);
  for (int y = 0; y < print.height; ++y) {
    rows[y] = HWY_DYNAMIC_DISPATCH(darken)(print.row(y), print.width, columns.data());
  }
  const cv::Range across = marked(columns);
  const cv::Range down = marked(rows);
  return {{across.start, down.start}, (across.size() + kBlock - 1) / kBlock, (down.size() + kBlock - 1) / kBlock};
}

BlockPixels::BlockPixels(GreyView print, const Grid& grid) : grid(grid), planes(grid, kBlock * kBlock) {
  const int left = grid.origin.x - kBlock;
  const int right = left + grid.stride() * kBlock;
  const cv::Range inside(std::max(left, 0), std::min(right, print.width));
  std::vector<std::pair<int, int>> outside;
  for (int x = left; x < right; ++x) {
    if (x < inside.start || x >= inside.end) outside.emplace_back(x - left, mirrored(x, print.width));
  }
  std::vector<std::uint16_t> pairs(std::size_t{kBlock / 2} * (grid.stride() + kGroup));
  auto* line = reinterpret_cast<std::uint8_t*>(pairs.data());
  for (int y = -kBlock; y < (grid.rows + 1) * kBlock; ++y) {
    const std::uint8_t* row = print.row(mirrored(grid.origin.y + y, print.height));
    std::copy(row + inside.start, row + inside.end, line + inside.start - left);
    for (const auto& [to, from] : outside) line[to] = row[from];
    std::int16_t* first = planes[(y & 7) * kBlock] + grid.index(y >> 3, -1);
    HWY_DYNAMIC_DISPATCH(deal)(pairs.data(), grid.stride(), first, planes.stride());
  }
}

}  // namespace ridgeq::segment
#endif
