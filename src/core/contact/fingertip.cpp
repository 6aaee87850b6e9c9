#include "core/contact/fingertip.hpp"

#include <algorithm>

#include "core/image/regions.hpp"
#include "core/image/resize.hpp"
#include "core/image/warp.hpp"

namespace ridgeq::contact {
namespace {

constexpr double kLeastElongation = 0.22;  // That of an ellipse with axes of 5 to 4.
constexpr float kSteepestLean = 55 * kPi / 180;
constexpr float kLeastTurn = 10 * kPi / 180;  // Less is not worth the blur of interpolation.

// A fingertip's length to its crease: in cells, and in widths of the finger.
constexpr int kShortestTip = 36;
constexpr int kLongestTip = 95;
constexpr double kLeastLength = 0.7;
constexpr double kUsualLength = 1.7;
constexpr double kMostLength = 2.3;
constexpr double kCreaseEnergy = 0.6;  // Of the finger's on either side.
constexpr int kCreaseReach = 6;

// In pixels.
constexpr int kMargin = 3 * kCell;
constexpr int kFadeStep = 4;
constexpr float kFadeStart = 9.5F;
constexpr float kFadeEnd = 18.5F;

/// Of a convex polygon, clockwise, measured from the nearest side's line.
float distance_outside(std::span<const Vector> polygon, std::span<const Vector> normals, Vector point) {
  float farthest = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) farthest = std::max(farthest, dot(point - polygon[i], normals[i]));
  return farthest;
}

struct CrossSection {
  double energy = 0;
  int cells = 0;
};

/// The first row that is much weaker than the skin before and after it, or where the finger breaks off.
std::optional<int> find_crease(const std::vector<CrossSection>& rows, int first, int last) {
  const auto strongest = [&](int from, int to) {
    return std::ranges::max(std::span(rows).subspan(from, to - from), {}, &CrossSection::energy).energy;
  };
  std::optional<int> crease;
  double deepest = kCreaseEnergy;
  for (int y = first; y <= last && y + 1 < std::ssize(rows); ++y) {
    const int end = std::min<int>(y + 1 + kCreaseReach, rows.size());
    const double around = std::min(strongest(y - kCreaseReach, y), strongest(y + 1, end));
    if (rows[y].cells == 0) return crease ? crease : y;
    if (rows[y].energy < deepest * around) {
      deepest = rows[y].energy / around;
      crease = y;
    }
  }
  return crease;
}

}  // namespace

Vector lean_of(const std::vector<Vector>& cells) {
  const Vector centre = centroid(cells);
  Vector lean;
  float spread = 0;
  for (const Vector cell : cells) {
    const Vector from_vertical{cell.y - centre.y, cell.x - centre.x};
    lean += from_vertical * from_vertical;
    spread += squared(from_vertical);
  }
  if (length(lean) < kLeastElongation * spread || std::abs(angle_of(lean)) > 2 * kSteepestLean) return {};
  return lean / static_cast<float>(cells.size());
}

Vector axis_of(Vector lean) {
  const Vector half = unit_at(static_cast<float>(portable::atan2(lean.y, lean.x) / 2));
  return {half.y, half.x};
}

std::vector<Vector> tip_of(const std::vector<Vector>& finger, Vector axis, const GreyPlane& energy) {
  const auto along = [&](Vector cell) { return dot(cell, axis); };
  const auto [top, bottom] = std::ranges::minmax(finger, {}, along);
  const auto row_of = [&, start = along(top)](Vector cell) { return rounded(along(cell) - start); };
  std::vector<CrossSection> rows(row_of(bottom) + 1);
  for (const Vector cell : finger) {
    rows[row_of(cell)].energy += energy(rounded(cell.x), rounded(cell.y));
    ++rows[row_of(cell)].cells;
  }
  const int width = std::ranges::max(std::span(rows).first(std::min<std::size_t>(rows.size(), kLongestTip / 2)), {},
                                     &CrossSection::cells)
                        .cells;

  // Where the platen's edge cuts the tip off, the crease comes sooner.
  const bool cut_off = rows.size() > 1 && top.y <= 1 && rows[1].cells > width / 2;
  const int first = std::max<int>(kShortestTip, kLeastLength * width) / (cut_off ? 2 : 1);
  const int last = std::min<int>(kLongestTip, kMostLength * width);
  const int otherwise = std::ssize(rows) <= last ? last : std::min<int>(kLongestTip, kUsualLength * width);
  const int length = find_crease(rows, first, last).value_or(otherwise);
  std::vector<Vector> tip;
  std::ranges::copy_if(finger, std::back_inserter(tip), [&](Vector cell) { return row_of(cell) <= length; });
  return tip;
}

ScannedFinger cut_out(const GreyPlane& scan, const std::vector<Vector>& tip, Vector axis, int paper) {
  const bool turned = std::abs(portable::asin(axis.x)) >= kLeastTurn;
  if (!turned) axis = {0, 1};
  const Affine to_scan{{}, across(axis), axis};
  std::vector<Vector> outline = convex_hull(tip);
  for (Vector& corner : outline) corner = to_scan.inverse()(kCell * (corner + Vector{0.5F, 0.5F}));
  Box box = bounding_box(outline);
  box = {box.x - kMargin, box.y - kMargin, box.width + 2 * kMargin, box.height + 2 * kMargin};
  if (!turned) box = clipped(box, scan.size());

  const Affine to_input = to_scan * Affine{position(box.x, box.y)};
  GreyPlane print = turned ? warp_cubic(scan, to_input, box.size()) : GreyPlane(scan.view().crop(box));

  // It fades into paper around the outline and at the scan's edges, since a hard edge would pass for a ridge.
  std::vector<Vector> normals(outline.size());
  for (std::size_t i = 0; i < outline.size(); ++i)
    normals[i] = right_of(unit(outline[i] - outline[(i + 1) % outline.size()]));
  FloatPlane distances(Size{box.width + kFadeStep - 1, box.height + kFadeStep - 1} / kFadeStep);
  for (int y = 0; y < distances.height(); ++y) {
    for (int x = 0; x < distances.width(); ++x) {
      const Vector pixel = position(box.x, box.y) + Affine::rescaling(kFadeStep, kFadeStep)(position(x, y));
      const Vector in_scan = to_scan(pixel);
      const float beyond = std::max({-in_scan.x, -in_scan.y, in_scan.x - scan.width(), in_scan.y - scan.height()});
      distances(x, y) =
          std::max(distance_outside(outline, normals, pixel), turned ? beyond + kFadeStart + kFadeStep : 0);
    }
  }
  for_each_enlarged_row(distances, kFadeStep, [&](int y, const float* outside) {
    for (int x = 0; y < box.height && x < box.width; ++x)
      print(x, y) = grey_level(mix(print(x, y), paper, ramp(outside[x], kFadeStart, kFadeEnd)));
  });
  return {std::move(print), to_input, {}, false};
}

}  // namespace ridgeq::contact
