#include "core/contact/slap.hpp"

#include <algorithm>

#include "core/contact/columns.hpp"
#include "core/contact/fingertip.hpp"

#include "core/image/regions.hpp"

namespace ridgeq::contact {
namespace {

constexpr int kLowestSlap = 200;
constexpr std::size_t kMostFingers = 4;
constexpr int kSmallestBox = 8;           // In cells. Records hold smaller boxes as fillers for missing fingers.
constexpr double kLeastShareInBox = 0.7;  // Of a tip, for the box to be that finger's.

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
  const std::vector<FingerColumn> columns = find_columns(skin, kUsualFaintest, std::max(stated.size(), kMostFingers));
  std::vector<ScannedFinger> fingers;
  for (const StatedFinger& finger : stated) {
    const std::vector<Vector> corners{
        finger.first, {finger.last.x, finger.first.y}, finger.last, {finger.first.x, finger.last.y}};
    const auto found = std::ranges::find_if(columns, [&](const FingerColumn& column) {
      const auto inside =
          std::ranges::count_if(column.tip, [&](Vector cell) { return polygon_contains(corners, cell); });
      return static_cast<double>(inside) >= kLeastShareInBox * column.area();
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

std::vector<int> fingers_of(int position) {
  static const std::vector<std::pair<int, std::vector<int>>> kSlaps{
      {13, {2, 3, 4, 5}},  {14, {10, 9, 8, 7}},   {15, {6, 1}},           {40, {2, 3}},      {41, {3, 4}},
      {42, {4, 5}},        {43, {8, 7}},          {44, {9, 8}},           {45, {10, 9}},     {46, {7, 2}},
      {47, {2, 3, 4}},     {48, {3, 4, 5}},       {49, {9, 8, 7}},        {50, {10, 9, 8}},  {51, {2, 3, 4, 5}},
      {52, {10, 9, 8, 7}}, {53, {1, 2, 3, 4, 5}}, {54, {10, 9, 8, 7, 6}}, {55, {8, 7, 2, 3}}};
  const auto found = std::ranges::find_if(kSlaps, [&](const auto& slap) { return slap.first == position; });
  return found == kSlaps.end() ? std::vector<int>() : found->second;
}

std::vector<ScannedFinger> split_slap(const GreyPlane& scan, const Facts& facts, const Affine& from_input) {
  std::vector<int> positions = fingers_of(facts.position.value_or(0));
  leave_out(positions, facts.slap.absent);
  if (positions.empty() || std::min(scan.width(), scan.height()) < kLowestSlap) return {};

  const SkinMap skin(scan);
  if (const auto stated = stated_fingers(facts, scan.size(), from_input); !stated.empty())
    return cut_stated(scan, skin, stated);
  std::vector<FingerColumn> columns = find_columns(skin, kUsualFaintest, positions.size());
  for (const double faintest : kOtherFaintest) {
    if (columns.size() == positions.size()) break;
    std::vector<FingerColumn> other = find_columns(skin, faintest, positions.size());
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
