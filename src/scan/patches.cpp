#include "scan/patches.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "image/ridge_period.hpp"

namespace ridgeq::scan {
namespace {

constexpr double kEnergyGain = 4;  // Keeps faint ridges' fractions of a grey level.
constexpr int kLeastEnergy = 6;    // Above the background's.

// In cells.
constexpr int kStrokeRadius = 4;  // Thinner things are print, handwriting or rules.
constexpr int kSpeck = 12;
constexpr int kLargestSmudge = 1500;
constexpr float kLeastRadius = 7;

constexpr double kLeastRidged = 0.25;  // Of a patch's windows.
constexpr float kRounding = 0.6F;      // Of its radius.
constexpr float kNeck = 0.8F;          // Two patches are one unless it narrows to this between them.

int percentile(const cv::Mat1b& values, double share, const cv::Mat1b& mask = {}) {
  std::array<int, 256> counts{};
  for (int i = 0; i < static_cast<int>(values.total()); ++i) counts[values(i)] += mask.empty() || mask(i) != 0 ? 1 : 0;
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return static_cast<int>(std::ranges::lower_bound(counts, std::ceil(share * counts.back())) - counts.begin());
}

cv::Mat1b shrunk(const cv::Mat1b& image, int factor) {
  cv::Mat1b result;
  const cv::Size size(image.cols / factor, image.rows / factor);
  cv::resize(image(cv::Rect({}, size * factor)), result, size, 0, 0, cv::INTER_AREA);
  return result;
}

/// At half size, a mean over five pixels spans one ridge.
cv::Mat1b ridge_energy(const cv::Mat1b& half) {
  cv::Mat1b detail;
  cv::blur(half, detail, {5, 5});
  cv::absdiff(half, detail, detail);
  detail.convertTo(detail, CV_8U, kEnergyGain);
  return shrunk(detail, kCell / 2);
}

/// Smudges and punched holes are part of the finger around them; the space that writing encloses is not.
cv::Mat1b filled(const cv::Mat1b& mask, const cv::Mat1b& dark) {
  cv::Mat1b solid = mask.clone();
  cv::Mat1i labels;
  cv::Mat1i boxes;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(mask == 0, labels, boxes, centres, 4);
  std::vector<int> dark_cells(count);
  for (int i = 0; i < static_cast<int>(mask.total()); ++i) dark_cells[labels(i)] += dark(i) != 0 ? 1 : 0;
  for (int i = 0; i < static_cast<int>(mask.total()); ++i) {
    const int area = boxes(labels(i), cv::CC_STAT_AREA);
    if (area <= kSpeck || (area <= kLargestSmudge && 2 * dark_cells[labels(i)] > area)) solid(i) = 255;
  }
  return solid;
}

/// Floods the distance from the background from its peaks down. Returns each cell's peak, or -1.
std::vector<int> flood(const cv::Mat1f& depth) {
  std::vector<int> order;
  for (int cell = 0; cell < static_cast<int>(depth.total()); ++cell) {
    if (depth(cell) > 0) order.push_back(cell);
  }
  std::ranges::stable_sort(order, std::greater(), [&](int cell) { return depth(cell); });
  std::vector<int> peaks(depth.total(), -1);
  const auto peak_of = [&](int cell) {
    while (peaks[cell] != cell) cell = peaks[cell] = peaks[peaks[cell]];
    return cell;
  };
  const int row = depth.cols;
  for (const int cell : order) {
    const std::array neighbours{cell - 1,       cell + 1,       cell - row,     cell + row,
                                cell - row - 1, cell - row + 1, cell + row - 1, cell + row + 1};
    const int steepest =
        std::ranges::max(neighbours, {}, [&](int other) { return peaks[other] < 0 ? 0 : depth(other); });
    peaks[cell] = peaks[steepest] < 0 ? cell : peak_of(steepest);
    for (const int other : neighbours) {
      if (peaks[other] < 0) continue;
      const auto [lower, higher] =
          std::minmax({peak_of(cell), peak_of(other)}, [&](int a, int b) { return depth(a) < depth(b); });
      if (depth(cell) >= kNeck * depth(lower)) peaks[lower] = higher;
    }
  }
  for (const int cell : order) peaks[cell] = peak_of(cell);
  return peaks;
}

/// Sheds the spurs that a stroke or a neighbouring print leaves: keeps what large discs can cover.
cv::Mat1b rounded(const cv::Mat1b& area, const cv::Mat1f& depth, float radius) {
  cv::Mat1f from_core;
  cv::distanceTransform(~(area & (depth >= kRounding * radius)), from_core, cv::DIST_L2, cv::DIST_MASK_5);
  return area & (from_core <= kRounding * radius + 1);
}

/// Dense handwriting and dirt have a finger's energy, but not its even waves.
bool has_ridges(const cv::Mat1b& scan, const cv::Mat1b& area, cv::Point corner) {
  const cv::Rect box = cv::Rect(corner * kCell, area.size() * kCell) & cv::Rect({}, scan.size());
  cv::Mat1b mask;
  cv::resize(area, mask, box.size(), 0, 0, cv::INTER_NEAREST);
  const std::vector<RidgeWave> waves = ridge_waves(scan(box), mask, {.longest = 30, .most_windows = 16});
  const auto ridged = std::ranges::count_if(
      waves, [](const RidgeWave& wave) { return wave.is_clear() && wave.period() > 5.5F && wave.period() < 15; });
  return ridged >= 2 && static_cast<double>(ridged) >= kLeastRidged * static_cast<double>(waves.size());
}

std::vector<Patch> patches_of(const cv::Mat1b& mask, const cv::Mat1b& scan) {
  const cv::Point frame(1, 1);
  cv::Mat1b framed;
  cv::copyMakeBorder(mask, framed, frame.y, frame.y, frame.x, frame.x, cv::BORDER_CONSTANT, 0);
  cv::Mat1f depth;
  cv::distanceTransform(framed, depth, cv::DIST_L2, cv::DIST_MASK_5);
  const cv::Mat1i peaks = cv::Mat1i(flood(depth), true).reshape(1, depth.rows);

  std::map<int, cv::Rect> boxes;
  for (int cell = 0; cell < static_cast<int>(peaks.total()); ++cell) {
    if (peaks(cell) >= 0 && depth(peaks(cell)) >= kLeastRadius)
      boxes[peaks(cell)] |= {cell % depth.cols, cell / depth.cols, 1, 1};
  }
  std::vector<Patch> patches;
  for (const auto& [peak, box] : boxes) {
    const cv::Mat1b area = rounded(peaks(box) == peak, depth(box), depth(peak));
    if (!has_ridges(scan, area, box.tl() - frame)) continue;
    Patch& patch = patches.emplace_back();
    patch.radius = depth(peak);
    for (int i = 0; i < box.area(); ++i) {
      if (area(i) != 0) patch.cells.emplace_back(box.tl() - frame + cv::Point(i % box.width, i / box.width));
    }
    const cv::Scalar centre = cv::mean(patch.cells);
    patch.centre = cv::Point2d(centre[0], centre[1]);
  }
  return patches;
}

}  // namespace

SkinMap::SkinMap(const cv::Mat1b& scan) : scan_(scan) {
  const cv::Mat1b half = shrunk(scan, 2);
  energy_ = ridge_energy(half);
  levels_ = shrunk(half, kCell / 2);
  cv::medianBlur(energy_, dense_energy_, 3);
  background_ = percentile(dense_energy_, 0.05);
  const cv::Mat1b busy = dense_energy_ > background_ + kLeastEnergy;
  strongest_ = percentile(dense_energy_, 0.9, busy);
  paper_ = percentile(levels_, 0.5, ~busy);
}

std::vector<Patch> SkinMap::patches(double faintest) const {
  const double level = background_ + std::max<double>(kLeastEnergy, faintest * (strongest_ - background_));
  cv::Mat1b solid = filled(dense_energy_ > level, levels_ < paper_ * 2.0 / 3);
  const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * kStrokeRadius + 1, 2 * kStrokeRadius + 1});
  cv::morphologyEx(solid, solid, cv::MORPH_OPEN, disc, {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  return patches_of(solid, scan_);
}

}  // namespace ridgeq::scan
