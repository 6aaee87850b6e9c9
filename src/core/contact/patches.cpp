#include "core/contact/patches.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/image/cells.hpp"
#include "core/image/filters.hpp"
#include "core/image/regions.hpp"
#include "core/image/resize.hpp"
#include "core/image/ridge_period.hpp"

namespace ridgeq::contact {
namespace {

constexpr int kEnergyGain = 4;   // Keeps faint ridges' fractions of a grey level.
constexpr int kLeastEnergy = 6;  // Above the background's.

// In cells.
constexpr float kStrokeRadius = 4.45F;  // Thinner things are print, handwriting or rules.
constexpr int kSpeck = 12;
constexpr int kLargestSmudge = 1500;
constexpr float kLeastRadius = 7;

constexpr double kLeastRidged = 0.25;  // Of a patch's windows.
constexpr float kRounding = 0.6F;      // Of its radius.
constexpr float kNeck = 0.8F;          // Two patches are one unless it narrows to this between them.

/// Of the values of the cells that are `wanted`.
template <typename Wanted>
int percentile(const GreyPlane& values, double share, const GreyPlane& energy, const Wanted& wanted) {
  std::array<int, 256> counts{};
  for_each_pixel([&](int value, int level) { counts[value] += wanted(level) ? 1 : 0; }, values, energy);
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return static_cast<int>(std::ranges::lower_bound(counts, std::ceil(share * counts.back())) - counts.begin());
}

/// At half size, a mean over five pixels spans one ridge.
GreyPlane ridge_energy(const GreyPlane& half) {
  const auto amplified = [](int detail) -> std::uint8_t { return std::min(kEnergyGain * detail, 255); };
  return halved(halved(map_pixels(amplified, absolute_detail(half, 2))));
}

/// Smudges and punched holes are part of the finger around them; the space that writing encloses is not.
void fill_holes(GreyPlane& mask, const GreyPlane& levels, int paper) {
  const Components holes = connected_components(map_pixels([](int level) { return mask_level(level == 0); }, mask));
  std::vector<int> areas(holes.count), dark(holes.count);
  for_each_pixel([&](int hole, int level) { ++areas[hole], dark[hole] += 3 * level < 2 * paper ? 1 : 0; }, holes.labels,
                 levels);
  const auto fill = [&](std::uint8_t& solid, int hole) {
    if (areas[hole] <= kSpeck || (areas[hole] <= kLargestSmudge && 2 * dark[hole] > areas[hole])) solid = 255;
  };
  for_each_pixel(fill, mask, holes.labels);
}

/// Clears what discs around the cells at a distance of `radius` or more do not cover.
void keep_discs(GreyPlane& mask, View<const float> distances, float radius, float reach) {
  const auto off_core = [radius](int inside, float distance) { return mask_level(inside == 0 || distance < radius); };
  for_each_pixel([reach](std::uint8_t& inside, float from_core) { inside = from_core <= reach ? inside : 0; }, mask,
                 distance_transform(map_pixels(off_core, mask, distances)));
}

/// The watershed of the distance from the background, from its peaks down. Gives each cell's peak, as an offset in
/// `distances`, or -1.
Plane<int> watershed(const FloatPlane& distances) {
  const float* depth = distances.row(0);
  std::vector<int> order;
  const auto add = [&](const float& distance) {
    if (distance > 0) order.push_back(static_cast<int>(&distance - depth));
  };
  for_each_pixel(add, distances);
  std::ranges::stable_sort(order, std::greater(), [&](int cell) { return depth[cell]; });

  Plane<int> basins(distances.size(), -1);
  int* peaks = basins.row(0);
  const auto peak_of = [&](int cell) {
    while (peaks[cell] != cell) cell = peaks[cell] = peaks[peaks[cell]];
    return cell;
  };
  const auto row = static_cast<int>(distances.stride());
  for (const int cell : order) {
    const std::array neighbours{cell - 1,       cell + 1,       cell - row,     cell + row,
                                cell - row - 1, cell - row + 1, cell + row - 1, cell + row + 1};
    const int steepest =
        std::ranges::max(neighbours, {}, [&](int other) { return peaks[other] < 0 ? 0 : depth[other]; });
    peaks[cell] = peaks[steepest] < 0 ? cell : peak_of(steepest);
    for (const int other : neighbours) {
      if (peaks[other] < 0) continue;
      int lower = peak_of(cell), higher = peak_of(other);
      if (depth[higher] < depth[lower]) std::swap(lower, higher);
      if (depth[cell] >= kNeck * depth[lower]) peaks[lower] = higher;
    }
  }
  for (const int cell : order) peaks[cell] = peak_of(cell);
  return basins;
}

/// Dense handwriting and dirt have a finger's energy, but not its even waves.
bool has_ridges(GreyView scan, const GreyPlane& area, int left, int top) {
  const Box box = clipped({left * kCell, top * kCell, area.width() * kCell, area.height() * kCell}, scan.size());
  const std::vector<RidgeWave> waves = ridge_waves(scan.crop(box), {.longest = 30, .most_windows = 16}, area, kCell);
  const auto ridged = std::ranges::count_if(
      waves, [](const RidgeWave& wave) { return wave.is_clear() && wave.period() > 5.5F && wave.period() < 15; });
  return ridged >= 2 && static_cast<double>(ridged) >= kLeastRidged * static_cast<double>(waves.size());
}

bool is_curved(GreyView half, const std::vector<Vector>& cells) {
  static_assert(kCell == 2 * kCellPixels, "the tensor's cells at half size are the patch's");
  const Box box = bounding_box(cells);
  const GreyView pixels =
      half.crop({box.x * kCellPixels, box.y * kCellPixels, box.width * kCellPixels, box.height * kCellPixels});
  const StructureTensor tensor = StructureTensor::of(map_pixels([](float level) { return level; }, pixels)).smoothed(6);
  Vector sum;
  float coherence = 0;
  for (const Vector cell : cells) {
    const int x = rounded(cell.x) - box.x, y = rounded(cell.y) - box.y;
    const Vector doubled = tensor.doubled(x, y) / (tensor.energy(x, y) + 1);
    sum += doubled;
    coherence += length(doubled);
  }
  return coherence > 0.4F * static_cast<float>(cells.size()) && length(sum) < 0.55F * coherence;
}

/// `framed` has an empty cell beyond each of the scan's edges.
std::vector<SkinPatch> patches_of(const GreyPlane& framed, GreyView scan, GreyView half) {
  const FloatPlane distances = distance_transform(framed);
  const Plane<int> peaks = watershed(distances);
  std::map<int, std::vector<Vector>> basins;
  for (int y = 0; y < peaks.height(); ++y) {
    for (int x = 0; x < peaks.width(); ++x) {
      if (peaks(x, y) >= 0 && distances.row(0)[peaks(x, y)] >= kLeastRadius)
        basins[peaks(x, y)].push_back(position(x, y));
    }
  }

  std::vector<SkinPatch> patches;
  for (auto& [peak, cells] : basins) {
    const Box box = bounding_box(cells);
    const float radius = distances.row(0)[peak];
    // This sheds the spurs that a stroke or a neighbouring print leaves.
    GreyPlane area = map_pixels([own = peak](int other) { return mask_level(other == own); }, peaks.view().crop(box));
    keep_discs(area, distances.view().crop(box), kRounding * radius, kRounding * radius + 1);
    if (!has_ridges(scan, area, box.x - 1, box.y - 1)) continue;
    std::erase_if(cells, [&](Vector cell) { return area(rounded(cell.x) - box.x, rounded(cell.y) - box.y) == 0; });
    for (Vector& cell : cells) cell += {-1, -1};
    patches.push_back({cells, centroid(cells), radius, is_curved(half, cells)});
  }
  return patches;
}

}  // namespace

SkinMap::SkinMap(GreyView scan) : scan_(scan), half_(halved(scan)) {
  energy_ = ridge_energy(half_);
  levels_ = halved(halved(half_));
  dense_energy_ = median_3x3(energy_);
  background_ = percentile(dense_energy_, 0.05, dense_energy_, [](int) { return true; });
  const auto is_busy = [&](int energy) { return energy > background_ + kLeastEnergy; };
  strongest_ = percentile(dense_energy_, 0.9, dense_energy_, is_busy);
  paper_ = percentile(levels_, 0.5, dense_energy_, std::not_fn(is_busy));
}

std::vector<SkinPatch> SkinMap::patches(double faintest) const {
  const double least = background_ + std::max<double>(kLeastEnergy, faintest * (strongest_ - background_));
  GreyPlane solid = map_pixels([least](int energy) { return mask_level(energy > least); }, dense_energy_);
  fill_holes(solid, levels_, paper_);
  GreyPlane framed(solid.width() + 2, solid.height() + 2, 0);
  for (int y = 0; y < solid.height(); ++y) std::copy_n(solid.row(y), solid.width(), &framed(1, y + 1));
  keep_discs(framed, distance_transform(framed), kStrokeRadius, kStrokeRadius);
  return patches_of(framed, scan_, half_);
}

}  // namespace ridgeq::contact
