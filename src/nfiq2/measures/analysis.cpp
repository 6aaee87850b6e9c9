#include "nfiq2/measures/analysis.hpp"

#include <cstring>
#include <limits>

#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/region.hpp"

namespace ridgeq::measures::iso {
namespace {

constexpr int kBorder = 2;
constexpr int kCellOffset = 2;
constexpr int kSmallBlockSize = 16;
constexpr int kSmallCellOffset = 10;

Tiles make_tiles(GreyView pixels, int size) {
  Tiles tiles{size, (pixels.width + size - 1) / size, (pixels.height + size - 1) / size, {}};
  tiles.sums.reserve(static_cast<std::size_t>(tiles.columns) * tiles.rows);
  for (int y = 0; y < pixels.height; y += size) {
    for (int x = 0; x < pixels.width; x += size) {
      const Box tile{x, y, std::min(size, pixels.width - x), std::min(size, pixels.height - y)};
      tiles.sums.push_back(block_sums(pixels.crop(tile)));
    }
  }
  return tiles;
}

/// The textbook doubles the cross term. NFIQ 2 does not, and its models were trained that way.
double gradient_angle(const BlockSums& sums) {
  const double difference = (static_cast<double>(sums.xx) - sums.yy) / (4.0 * sums.pixels);
  const double cross = sums.xy / (4.0 * sums.pixels);
  const double norm = cross * cross + difference * difference + std::numeric_limits<double>::epsilon();
  return std::atan2(cross / norm, difference / norm) / 2;
}

}  // namespace

Analysis::Analysis(Sample& sample, Edition edition) : crop_(sample.shared<Crop>()), edition_(edition) {
  const GreyView crop = crop_.pixels;
  bordered_ = {crop.width + 2 * kBorder, crop.height + 2 * kBorder, 0};
  for (int y = 0; y < crop.height; ++y) std::memcpy(&bordered_(kBorder, kBorder + y), crop.row(y), crop.width);
  pixels_ = bordered_.view().crop({kBorder, kBorder, crop.width, crop.height});
  tiles_ = make_tiles(pixels_, kBlockSize);
  for (const BlockSums& tile : tiles_.sums) {
    sum_ += tile.sum;
    squares_ += tile.squares;
  }
}

double Analysis::grey_mean() const { return times_reciprocal(sum_, area()); }

double Analysis::grey_deviation() const {
  return std::sqrt(std::max(times_reciprocal(squares_, area()) - grey_mean() * grey_mean(), 0.0));
}

std::vector<BusyCell> Analysis::foreground(const Tiles& tiles, int offset) const {
  // A tile is busy if its deviation is over a tenth of the print's. Multiplied out, the test is exact: of its
  // four factors, each is below 2^56, and each product is compared by its upper and then its lower 64 bits.
  const std::int64_t count = area();
  const auto product = [](std::uint64_t a, std::uint64_t b) {
    const std::uint64_t low = 0xFFFFFFFF;
    const std::uint64_t middle = (a >> 32) * (b & low) + (a & low) * (b >> 32) + ((a & low) * (b & low) >> 32);
    return std::pair((a >> 32) * (b >> 32) + (middle >> 32), a * b);
  };
  const auto is_busy = [&](int column, int row) {
    const BlockSums& tile = tiles.sums[row * tiles.columns + column];
    const std::int64_t n = tile.pixels;
    return product(100 * count * count, n * tile.squares - std::int64_t{tile.sum} * tile.sum) >
           product(count * squares_ - sum_ * sum_, n * n);
  };
  std::vector<BusyCell> cells;
  for (int i = 0; i < (pixels_.height - 2 * offset) / tiles.size; ++i) {
    for (int j = 0; j < (pixels_.width - 2 * offset) / tiles.size; ++j) {
      if (!is_busy(j, i) || !is_busy(j + 1, i) || !is_busy(j, i + 1) || !is_busy(j + 1, i + 1)) continue;
      const Box cell{j * tiles.size + offset, i * tiles.size + offset, tiles.size, tiles.size};
      cells.push_back({j, i, gradient_angle(block_sums(pixels_.crop(cell)))});
    }
  }
  return cells;
}

const std::vector<BusyCell>& Analysis::cells() {
  return cells_ ? *cells_ : cells_.emplace(foreground(tiles_, kCellOffset));
}

const Tiles& Analysis::orientation_tiles() {
  if (edition_ != Edition::v2_2) return tiles_;
  return small_tiles_ ? *small_tiles_ : small_tiles_.emplace(make_tiles(pixels_, kSmallBlockSize));
}

const std::vector<BusyCell>& Analysis::orientation_cells() {
  if (edition_ != Edition::v2_2) return cells();
  return small_cells_ ? *small_cells_ : small_cells_.emplace(foreground(orientation_tiles(), kSmallCellOffset));
}

const Runs& Analysis::region() {
  return region_ ? *region_ : region_.emplace(region_among(light_areas(pixels_), edition_));
}

std::vector<minutiae::Minutia> Analysis::minutiae() {
  std::vector<minutiae::Minutia> inside = all_minutiae();
  std::erase_if(inside, [this](const auto& point) { return point.x >= pixels_.width || point.y >= pixels_.height; });
  return inside;
}

}  // namespace ridgeq::measures::iso
