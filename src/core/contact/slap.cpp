#include "core/contact/slap.hpp"

#include <algorithm>

#include "core/contact/fingertip.hpp"

#include "core/image/regions.hpp"

namespace ridgeq::contact {
namespace {

constexpr int kNarrowestSlap = 660;  // Wider than the platens for one flat finger.
constexpr int kLowestSlap = 200;
constexpr std::size_t kMostFingers = 4;

constexpr double kUsualFaintest = 0.16;
constexpr double kSmallestFinger = 0.1;  // Of the largest one's area.

constexpr int kSmallestBox = 8;           // In cells. Records hold smaller boxes as fillers for missing fingers.
constexpr double kLeastShareInBox = 0.7;  // Of a tip, for the box to be that finger's.

// Where nothing says that a scan is a slap, its tips must be like fingers of one hand.
constexpr double kLeastPairRatio = 0.4;
constexpr int kWidestRolledPrint = 900;
constexpr double kMostFill = 0.88;              // Of the tips' hull. The halves of a scarred print fill theirs.
constexpr double kMostSkinOnSmallPlaten = 1.7;  // Over the tips' area. It has no room for whole lower joints.

/// The fingers that an ISO or ANSI/NIST position holds, from left to right; none for a single finger.
std::vector<int> fingers_of(int position) {
  static const std::vector<std::pair<int, std::vector<int>>> kSlaps{
      {13, {2, 3, 4, 5}},  {14, {10, 9, 8, 7}},   {15, {6, 1}},           {40, {2, 3}},      {41, {3, 4}},
      {42, {4, 5}},        {43, {8, 7}},          {44, {9, 8}},           {45, {10, 9}},     {46, {7, 2}},
      {47, {2, 3, 4}},     {48, {3, 4, 5}},       {49, {9, 8, 7}},        {50, {10, 9, 8}},  {51, {2, 3, 4, 5}},
      {52, {10, 9, 8, 7}}, {53, {1, 2, 3, 4, 5}}, {54, {10, 9, 8, 7, 6}}, {55, {8, 7, 2, 3}}};
  const auto found = std::ranges::find_if(kSlaps, [&](const auto& slap) { return slap.first == position; });
  return found == kSlaps.end() ? std::vector<int>() : found->second;
}

/// One finger's patches.
struct FingerColumn {
  std::vector<Vector> cells;
  float place = 0;  ///< From left to right across the hand.
  Vector lowest;    ///< The centre of its last patch.
  float radius = 0;
  Vector axis;
  std::vector<Vector> tip;
};

/// Puts each patch under the nearest one above it, if one is in line.
std::vector<FingerColumn> columns_of(std::vector<SkinPatch>& patches, Vector hand_axis) {
  std::ranges::stable_sort(patches, {}, [&](const SkinPatch& patch) { return dot(patch.centre, hand_axis); });
  std::vector<FingerColumn> columns;
  for (const SkinPatch& patch : patches) {
    const auto offset = [&](const FingerColumn& column) {
      const Vector step = patch.centre - column.lowest;
      // Spread fingers stray from the hand's axis.
      const float allowed = std::max(patch.radius, column.radius) * 0.8F + 0.15F * dot(step, hand_axis);
      return std::abs(dot(step, across(hand_axis))) / allowed;
    };
    auto column = std::ranges::min_element(columns, {}, offset);
    if (column == columns.end() || offset(*column) > 1) {
      column = columns.emplace(columns.end());
      column->place = dot(patch.centre, across(hand_axis));
    }
    column->cells.insert(column->cells.end(), patch.cells.begin(), patch.cells.end());
    column->lowest = patch.centre;
    column->radius = std::max(column->radius, patch.radius);
  }
  return columns;
}

double area_of(const FingerColumn& column) { return static_cast<double>(column.tip.size()); }

/// The `most` largest fingers, the largest first.
std::vector<FingerColumn> find_fingers(std::vector<SkinPatch> patches, const GreyPlane& energy, std::size_t most) {
  Vector hand_lean;
  for (const SkinPatch& patch : patches) hand_lean += lean_of(patch.cells);
  std::vector<FingerColumn> columns = columns_of(patches, axis_of(hand_lean));
  for (FingerColumn& column : columns) {
    // A round tip says little, and follows the hand.
    const Vector prior = column.radius * column.radius / 8 / (length(hand_lean) + 1) * hand_lean;
    column.axis = axis_of(lean_of(column.cells) + prior);
    column.tip = tip_of(column.cells, column.axis, energy);
  }
  std::ranges::stable_sort(columns, std::greater(), area_of);
  columns.resize(std::min(columns.size(), most));
  while (!columns.empty() && area_of(columns.back()) < kSmallestFinger * area_of(columns.front())) columns.pop_back();
  return columns;
}

/// Tells fingers side by side from a rolled print with a scar, or with pieces of its neighbours on the card.
bool is_a_hand(const std::vector<FingerColumn>& columns, int scan_width) {
  if (columns.size() < 2 || area_of(columns[1]) < kLeastPairRatio * area_of(columns[0])) return false;
  std::vector<Vector> tips;
  double skin = 0;
  for (const FingerColumn& column : columns) {
    tips.insert(tips.end(), column.tip.begin(), column.tip.end());
    skin += static_cast<double>(column.cells.size());
  }
  const std::vector<Vector> hull = convex_hull(tips);
  if (bounding_box(hull).width * kCell > kWidestRolledPrint) return true;
  const auto area = static_cast<double>(tips.size());
  const bool apart = area < kMostFill * polygon_area(hull);
  return apart && (scan_width > kWidestRolledPrint || skin < kMostSkinOnSmallPlaten * area);
}

/// A finger's place as its record gives it, in cells.
struct StatedFinger {
  int position = 0;
  Vector first;
  Vector last;
};

std::vector<StatedFinger> stated_fingers(const Facts& facts, Size scan, const Affine& from_input) {
  const auto in_cells = [&, end = position(scan.width / kCell - 1, scan.height / kCell - 1)](int x, int y) {
    const Vector cell = from_input.step(position(x, y)) / kCell;
    return Vector{std::clamp(cell.x, 0.0F, end.x), std::clamp(cell.y, 0.0F, end.y)};
  };
  std::vector<StatedFinger> fingers;
  for (const FingerBox& box : facts.slap.boxes) {
    const StatedFinger finger{box.position, in_cells(std::min(box.left, box.right), std::min(box.top, box.bottom)),
                              in_cells(std::max(box.left, box.right), std::max(box.top, box.bottom))};
    const Vector size = finger.last - finger.first;
    if (box.position >= 1 && box.position <= 10 && std::min(size.x, size.y) >= kSmallestBox) fingers.push_back(finger);
  }
  std::ranges::stable_sort(fingers, {}, [](const StatedFinger& finger) { return finger.first.x + finger.last.x; });
  return fingers;
}

/// A tip that was found is cut as in any slap. Where a box holds none, the box itself is cut out.
std::vector<ScannedFinger> cut_stated(const GreyPlane& scan, const SkinMap& skin,
                                      const std::vector<StatedFinger>& stated) {
  const std::vector<FingerColumn> columns =
      find_fingers(skin.patches(kUsualFaintest), skin.energy(), std::max(stated.size(), kMostFingers));
  std::vector<ScannedFinger> fingers;
  for (const StatedFinger& finger : stated) {
    const std::vector<Vector> corners{
        finger.first, {finger.last.x, finger.first.y}, finger.last, {finger.first.x, finger.last.y}};
    const auto found = std::ranges::find_if(columns, [&](const FingerColumn& column) {
      const auto inside =
          std::ranges::count_if(column.tip, [&](Vector cell) { return polygon_contains(corners, cell); });
      return static_cast<double>(inside) >= kLeastShareInBox * area_of(column);
    });

    fingers.push_back(found != columns.end() ? cut_out(scan, found->tip, found->axis, skin.paper())
                                             : cut_out(scan, corners, {0, 1}, skin.paper()));
    fingers.back().position = finger.position;
  }
  return fingers;
}

void leave_out(std::vector<int>& positions, const std::vector<int>& unwanted) {
  std::erase_if(positions, [&](int position) { return std::ranges::count(unwanted, position) > 0; });
}

}  // namespace

std::vector<ScannedFinger> split_slap(const GreyPlane& scan, const Facts& facts, const Affine& from_input) {
  const bool known = facts.position.value_or(0) != 0;
  std::vector<int> positions = known ? fingers_of(*facts.position) : std::vector<int>();
  leave_out(positions, facts.slap.absent);
  if (known ? positions.empty() : scan.width() < kNarrowestSlap) return {};
  if (std::min(scan.width(), scan.height()) < kLowestSlap) return {};

  const SkinMap skin(scan);
  if (const auto stated = stated_fingers(facts, scan.size(), from_input); !stated.empty())
    return cut_stated(scan, skin, stated);
  const std::size_t expected = known ? positions.size() : kMostFingers;
  std::vector<FingerColumn> columns = find_fingers(skin.patches(kUsualFaintest), skin.energy(), expected);
  if (!known && !is_a_hand(columns, scan.width())) return {};
  // A dry finger shows only at a lower level, and two that are joined by a smear part at a higher one.
  for (const double faintest : {kUsualFaintest / 2.5, kUsualFaintest * 2}) {
    if (columns.size() == expected || (!known && columns.size() == 2)) break;
    std::vector<FingerColumn> other = find_fingers(skin.patches(faintest), skin.energy(), expected);
    if (other.size() > columns.size()) columns = std::move(other);
  }

  std::ranges::sort(columns, {}, &FingerColumn::place);
  if (columns.size() < positions.size()) leave_out(positions, facts.slap.partial);
  std::vector<ScannedFinger> fingers;
  for (const FingerColumn& column : columns) {
    fingers.push_back(cut_out(scan, column.tip, column.axis, skin.paper()));
    // With a finger missing, a position would be a guess.
    if (columns.size() == positions.size()) fingers.back().position = positions[fingers.size() - 1];
  }
  return fingers;
}

}  // namespace ridgeq::contact
