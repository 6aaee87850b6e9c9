#include "scan/slap.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "scan/fingertip.hpp"

namespace ridgeq::scan {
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
struct Column {
  std::vector<cv::Point2f> cells;
  float place = 0;     ///< From left to right across the hand.
  cv::Point2f lowest;  ///< The centre of its last patch.
  float radius = 0;
  cv::Point2f axis;
  std::vector<cv::Point2f> tip;
};

/// Puts each patch under the nearest one above it, if one is in line.
std::vector<Column> columns_of(std::vector<Patch>& patches, cv::Point2f hand_axis) {
  std::ranges::sort(patches, {}, [&](const Patch& patch) { return patch.centre.dot(hand_axis); });
  std::vector<Column> columns;
  for (const Patch& patch : patches) {
    const auto offset = [&](const Column& column) {
      const cv::Point2f step = patch.centre - column.lowest;
      // Spread fingers stray from the hand's axis.
      const float allowed = std::max(patch.radius, column.radius) * 0.8F + 0.15F * step.dot(hand_axis);
      return std::abs(step.dot(across(hand_axis))) / allowed;
    };
    auto column = std::ranges::min_element(columns, {}, offset);
    if (column == columns.end() || offset(*column) > 1) {
      column = columns.emplace(columns.end());
      column->place = patch.centre.dot(across(hand_axis));
    }
    column->cells.insert(column->cells.end(), patch.cells.begin(), patch.cells.end());
    column->lowest = patch.centre;
    column->radius = std::max(column->radius, patch.radius);
  }
  return columns;
}

double area_of(const Column& column) { return static_cast<double>(column.tip.size()); }

/// The `most` largest fingers, the largest first.
std::vector<Column> find_fingers(std::vector<Patch> patches, const cv::Mat1b& energy, std::size_t most) {
  cv::Point2f hand_lean;
  for (const Patch& patch : patches) hand_lean += lean_of(patch.cells);
  std::vector<Column> columns = columns_of(patches, axis_of(hand_lean));
  for (Column& column : columns) {
    // A round tip says little, and follows the hand.
    const cv::Point2f prior = hand_lean * (column.radius * column.radius / 8 / (cv::norm(hand_lean) + 1));
    column.axis = axis_of(lean_of(column.cells) + prior);
    column.tip = tip_of(column.cells, column.axis, energy);
  }
  std::ranges::sort(columns, std::greater(), area_of);
  columns.resize(std::min(columns.size(), most));
  while (!columns.empty() && area_of(columns.back()) < kSmallestFinger * area_of(columns.front())) columns.pop_back();
  return columns;
}

/// Tells fingers side by side from a rolled print with a scar, or with pieces of its neighbours on the card.
bool is_a_hand(const std::vector<Column>& columns, int scan_width) {
  if (columns.size() < 2 || area_of(columns[1]) < kLeastPairRatio * area_of(columns[0])) return false;
  std::vector<cv::Point2f> tips;
  double skin = 0;
  for (const Column& column : columns) {
    tips.insert(tips.end(), column.tip.begin(), column.tip.end());
    skin += static_cast<double>(column.cells.size());
  }
  std::vector<cv::Point2f> hull;
  cv::convexHull(tips, hull);
  if (cv::boundingRect(hull).width * kCell > kWidestRolledPrint) return true;
  const auto area = static_cast<double>(tips.size());
  const bool apart = area < kMostFill * cv::contourArea(hull);
  return apart && (scan_width > kWidestRolledPrint || skin < kMostSkinOnSmallPlaten * area);
}

/// A finger's place as its record gives it, in cells.
struct StatedFinger {
  int position = 0;
  cv::Rect2f box;
};

std::vector<StatedFinger> stated_fingers(const Facts& facts, cv::Size scan, cv::Vec2d step) {
  const auto in_cells = [&](int x, int y) { return cv::Point2f(cv::Point2d(x / step[0], y / step[1]) / kCell); };
  std::vector<StatedFinger> fingers;
  for (const FingerBox& stated : facts.slap.boxes) {
    const cv::Rect2f box = cv::Rect2f(in_cells(stated.left, stated.top), in_cells(stated.right, stated.bottom)) &
                           cv::Rect2f({}, scan / kCell - cv::Size(1, 1));
    const bool is_single_finger = stated.position >= 1 && stated.position <= 10;
    if (is_single_finger && std::min(box.width, box.height) >= kSmallestBox) fingers.push_back({stated.position, box});
  }
  std::ranges::sort(fingers, {}, [](const StatedFinger& finger) { return finger.box.x + finger.box.width / 2; });
  return fingers;
}

/// A tip that was found is cut as in any slap. Where a box holds none, the box itself is cut out.
std::vector<Finger> cut_stated(const cv::Mat1b& scan, const SkinMap& skin, const std::vector<StatedFinger>& stated) {
  const std::vector<Column> columns =
      find_fingers(skin.patches(kUsualFaintest), skin.energy(), std::max(stated.size(), kMostFingers));
  std::vector<Finger> fingers;
  for (const StatedFinger& finger : stated) {
    const cv::Rect2f& box = finger.box;
    const auto found = std::ranges::find_if(columns, [&](const Column& column) {
      const auto inside = std::ranges::count_if(column.tip, [&](cv::Point2f cell) { return box.contains(cell); });
      return static_cast<double>(inside) >= kLeastShareInBox * area_of(column);
    });
    const std::vector<cv::Point2f> corners{box.tl(), {box.br().x, box.y}, box.br(), {box.x, box.br().y}};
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

std::vector<Finger> split_slap(const cv::Mat1b& scan, const Facts& facts, cv::Vec2d step) {
  const bool known = facts.position.value_or(0) != 0;
  std::vector<int> positions = known ? fingers_of(*facts.position) : std::vector<int>();
  leave_out(positions, facts.slap.absent);
  if (known ? positions.empty() : scan.cols < kNarrowestSlap) return {};
  if (std::min(scan.cols, scan.rows) < kLowestSlap) return {};

  const SkinMap skin(scan);
  if (const auto stated = stated_fingers(facts, scan.size(), step); !stated.empty())
    return cut_stated(scan, skin, stated);
  const std::size_t expected = known ? positions.size() : kMostFingers;
  std::vector<Column> columns = find_fingers(skin.patches(kUsualFaintest), skin.energy(), expected);
  if (!known && !is_a_hand(columns, scan.cols)) return {};
  // A dry finger shows only at a lower level, and two that are joined by a smear part at a higher one.
  for (const double faintest : {kUsualFaintest / 2.5, kUsualFaintest * 2}) {
    if (columns.size() == expected || (!known && columns.size() == 2)) break;
    std::vector<Column> other = find_fingers(skin.patches(faintest), skin.energy(), expected);
    if (other.size() > columns.size()) columns = std::move(other);
  }

  std::ranges::sort(columns, {}, &Column::place);
  if (columns.size() < positions.size()) leave_out(positions, facts.slap.partial);
  std::vector<Finger> fingers;
  for (const Column& column : columns) {
    fingers.push_back(cut_out(scan, column.tip, column.axis, skin.paper()));
    // With a finger missing, a position would be a guess.
    if (columns.size() == positions.size()) fingers.back().position = positions[fingers.size() - 1];
  }
  return fingers;
}

}  // namespace ridgeq::scan
