#include "core/contact/page.hpp"

#include "core/contact/columns.hpp"
#include "core/contact/fingertip.hpp"
#include "core/image/regions.hpp"

namespace ridgeq::contact {
namespace {

constexpr int kEvenness = 2;  // In grey levels.

// In pixels.
constexpr int kNarrowestSlap = 660;  // Wider than the platens for one flat finger.
constexpr int kNarrowestPair = 520;
constexpr int kLowestSlap = 200;
constexpr int kLargestSlap = 1700;
constexpr int kWidestRolledPrint = 900;
constexpr int kLongestFingertip = 800;
constexpr int kSurroundings = 40;  // Hold a print's faint outskirts.

constexpr std::size_t kFingersOfASlap = 4;
constexpr std::size_t kMostPrints = 200;

// The tips of a slap must be like fingers of one hand.
constexpr double kLeastPairRatio = 0.4;
constexpr double kMostFill = 0.88;              // Of the tips' hull. The halves of a scarred print fill theirs.
constexpr double kMostSkinOnSmallPlaten = 1.7;  // Over the tips' area. It has no room for whole lower joints.

bool is_even(GreyView strip) {
  std::uint8_t darkest = 255, lightest = 0;
  for_each_pixel([&](std::uint8_t level) { darkest = std::min(darkest, level), lightest = std::max(lightest, level); },
                 strip);
  return lightest - darkest <= kEvenness;
}

/// Tells fingers side by side from a rolled print with a scar, or with pieces of its neighbours on the card.
bool are_several(const std::vector<FingerColumn>& columns, int scan_width) {
  if (columns.size() < 2 || columns[1].area() < kLeastPairRatio * columns[0].area()) return false;
  std::vector<Vector> tips;
  double skin = 0;
  for (const FingerColumn& column : columns) {
    tips.insert(tips.end(), column.tip.begin(), column.tip.end());
    skin += static_cast<double>(column.cells.size());
  }
  const std::vector<Vector> hull = convex_hull(tips);
  const Box box = bounding_box(hull);
  if (std::max(box.width, box.height) * kCell > kWidestRolledPrint) return true;
  const auto area = static_cast<double>(tips.size());
  const bool apart = area < kMostFill * polygon_area(hull);
  return apart && (scan_width > kWidestRolledPrint || skin < kMostSkinOnSmallPlaten * area);
}

/// Row by row, where a row is all that reaches up beside its highest print.
void put_in_reading_order(std::vector<FingerColumn>& columns) {
  const auto top = [](const FingerColumn& column) { return bounding_box(column.tip).y; };
  std::ranges::stable_sort(columns, {}, top);
  for (auto first = columns.begin(); first != columns.end();) {
    const Box box = bounding_box(first->tip);
    const auto end =
        std::find_if(first, columns.end(), [&](const FingerColumn& other) { return top(other) > box.y + box.height; });
    std::ranges::stable_sort(first, end, {}, [](const FingerColumn& column) { return centroid(column.tip).x; });
    first = end;
  }
}

/// A print that stands alone keeps its own pixels. One with neighbours or lower joints is cut out from them.
ScannedFinger take(const GreyPlane& scan, const SkinMap& skin, const FingerColumn& column,
                   const std::vector<FingerColumn>& all) {
  const Box cells = bounding_box(column.cells);
  const Box around = clipped({cells.x * kCell - kSurroundings, cells.y * kCell - kSurroundings,
                              cells.width * kCell + 2 * kSurroundings, cells.height * kCell + 2 * kSurroundings},
                             scan.size());
  const auto intrudes = [&](const FingerColumn& other) {
    return &other != &column && std::ranges::any_of(other.cells, [&](Vector cell) {
      const Vector at = kCell * cell - position(around.x, around.y);
      return at.x >= 0 && at.y >= 0 && at.x < around.width && at.y < around.height;
    });
  };
  if (cells.height * kCell > kLongestFingertip || std::ranges::any_of(all, intrudes))
    return cut_out(scan, column.tip, column.axis, skin.paper());
  Box box = without_margins(scan.view().crop(around));
  box = {around.x + box.x, around.y + box.y, box.width, box.height};
  return {GreyPlane(scan.view().crop(box)), {position(box.x, box.y)}, {}, false};
}

}  // namespace

Box without_margins(GreyView picture) {
  Box box{0, 0, picture.width, picture.height};
  // A title bar goes with the rows, and only then are the columns beside it even.
  for (Box before; before != box && box.width > 0 && box.height > 0;) {
    before = box;
    while (box.height > 0 && is_even(picture.crop({box.x, box.y, box.width, 1}))) ++box.y, --box.height;
    while (box.height > 0 && is_even(picture.crop({box.x, box.y + box.height - 1, box.width, 1}))) --box.height;
    if (box.height == 0) break;
    while (box.width > 0 && is_even(picture.crop({box.x, box.y, 1, box.height}))) ++box.x, --box.width;
    while (box.width > 0 && is_even(picture.crop({box.x + box.width - 1, box.y, 1, box.height}))) --box.width;
  }
  return box.width > 0 && box.height > 0 ? box : Box{0, 0, picture.width, picture.height};
}

std::vector<ScannedFinger> find_prints(const GreyPlane& scan, std::optional<int> position, bool is_trimmed) {
  const auto [width, height] = scan.size();
  const bool is_one_finger = position.value_or(0) != 0;
  const bool is_page = std::max(width, height) > kLargestPlaten || (height > kLongestFingertip && height > 2 * width);
  const bool may_be_slap = !is_one_finger && width >= (is_trimmed ? kNarrowestPair : kNarrowestSlap);
  if ((!is_page && !may_be_slap) || std::min(width, height) < kLowestSlap) return {};

  const SkinMap skin(scan);
  std::vector<FingerColumn> columns = find_columns(skin, kUsualFaintest, kMostPrints, /*in_rows=*/is_page);
  const bool is_sheet =
      std::max(width, height) > kLargestSlap || std::ranges::any_of(columns, &FingerColumn::is_under_another);
  if (!is_sheet) columns.resize(std::min(columns.size(), kFingersOfASlap));
  const bool is_several = !is_one_finger && are_several(columns, width);
  if (!is_several && !is_page) return {};
  for (const double faintest : kOtherFaintest) {
    if (!is_sheet && !columns.empty() && (!is_several || columns.size() % 2 == 0)) break;
    std::vector<FingerColumn> other = find_columns(skin, faintest, is_sheet ? kMostPrints : kFingersOfASlap, is_sheet);
    if (other.size() > columns.size() && (columns.empty() || are_several(other, width))) columns = std::move(other);
  }
  if (columns.empty()) return {};

  // What is not several prints is one, in pieces.
  if (is_one_finger || !are_several(columns, width)) {
    for (const FingerColumn& piece : std::span(columns).subspan(1)) {
      if (length(centroid(piece.cells) - centroid(columns[0].tip)) * kCell > kWidestRolledPrint / 3.0F) continue;
      columns[0].cells.insert(columns[0].cells.end(), piece.cells.begin(), piece.cells.end());
    }
    columns.resize(1);
  }
  const bool is_slap = !is_sheet && columns.size() > 1;
  if (is_slap) {
    std::ranges::stable_sort(columns, {}, &FingerColumn::place);
  } else {
    put_in_reading_order(columns);
  }
  std::vector<ScannedFinger> fingers;
  for (const FingerColumn& column : columns) {
    fingers.push_back(is_slap ? cut_out(scan, column.tip, column.axis, skin.paper())
                              : take(scan, skin, column, columns));
    if (is_one_finger) fingers.back().position = position;
  }
  return fingers;
}

}  // namespace ridgeq::contact
