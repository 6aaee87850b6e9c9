#include "core/contact/columns.hpp"

#include <algorithm>

#include "core/contact/fingertip.hpp"

namespace ridgeq::contact {
namespace {

constexpr double kSmallestFinger = 0.1;  // Of the largest one's area.

// In cells.
constexpr float kNarrowestGap = 6;  // Between two fingertips in line.
constexpr float kWidestCrease = 40;

/// Whether `patch` is the next finger down a sheet, and no lower joint of the one above it.
bool starts_a_row(const SkinPatch& patch, const FingerColumn& above, Vector axis) {
  const auto along = [&](Vector cell) { return dot(cell, axis); };
  const float gap = along(std::ranges::min(patch.cells, {}, along)) - along(std::ranges::max(above.cells, {}, along));
  return gap > (patch.is_curved ? kNarrowestGap : kWidestCrease);
}

/// Puts each patch under the nearest one above it, if one is in line.
std::vector<FingerColumn> columns_of(std::vector<SkinPatch>& patches, Vector hand_axis, bool in_rows) {
  std::ranges::stable_sort(patches, {}, [&](const SkinPatch& patch) { return dot(patch.centre, hand_axis); });
  std::vector<FingerColumn> columns;
  std::vector<bool> is_closed;
  for (const SkinPatch& patch : patches) {
    const auto offset = [&](const FingerColumn& column) {
      const Vector step = patch.centre - column.lowest;
      // Spread fingers stray from the hand's axis.
      const float allowed = std::max(patch.radius, column.radius) * 0.8F + 0.15F * dot(step, hand_axis);
      return is_closed[&column - columns.data()] ? HUGE_VALF : std::abs(dot(step, across(hand_axis))) / allowed;
    };
    auto column = std::ranges::min_element(columns, {}, offset);
    const bool is_in_line = column != columns.end() && offset(*column) <= 1;
    if (!is_in_line || (in_rows && starts_a_row(patch, *column, hand_axis))) {
      if (is_in_line) is_closed[column - columns.begin()] = true;
      is_closed.push_back(false);
      column = columns.emplace(columns.end());
      column->place = dot(patch.centre, across(hand_axis));
      column->is_under_another = is_in_line;
    }
    column->cells.insert(column->cells.end(), patch.cells.begin(), patch.cells.end());
    column->lowest = patch.centre;
    column->radius = std::max(column->radius, patch.radius);
  }
  return columns;
}

}  // namespace

std::vector<FingerColumn> find_columns(const SkinMap& skin, double faintest, std::size_t most, bool in_rows) {
  std::vector<SkinPatch> patches = skin.patches(faintest);
  Vector hand_lean;
  for (const SkinPatch& patch : patches) hand_lean += lean_of(patch.cells);
  std::vector<FingerColumn> columns = columns_of(patches, axis_of(hand_lean), in_rows);
  for (FingerColumn& column : columns) {
    // A round tip says little, and follows the hand.
    const Vector prior = column.radius * column.radius / 8 / (length(hand_lean) + 1) * hand_lean;
    column.axis = axis_of(lean_of(column.cells) + prior);
    column.tip = tip_of(column.cells, column.axis, skin.energy());
  }
  std::ranges::stable_sort(columns, std::greater(), &FingerColumn::area);
  columns.resize(std::min(columns.size(), most));
  while (!columns.empty() && columns.back().area() < kSmallestFinger * columns.front().area()) columns.pop_back();
  return columns;
}

}  // namespace ridgeq::contact
