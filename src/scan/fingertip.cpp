#include "scan/fingertip.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace ridgeq::scan {
namespace {

constexpr double kLeastElongation = 0.22;  // That of an ellipse with axes of 5 to 4.
constexpr float kSteepestLean = 55 * CV_PI / 180;
constexpr float kLeastTurn = 10 * CV_PI / 180;  // Less is not worth the blur of interpolation.

// A fingertip's length to its crease: in cells, and in widths of the finger.
constexpr int kShortestTip = 36;
constexpr int kLongestTip = 95;
constexpr double kLeastLength = 0.7;
constexpr double kUsualLength = 1.7;
constexpr double kMostLength = 2.3;
constexpr double kCreaseEnergy = 0.6;  // Of the finger's on either side.
constexpr int kCreaseReach = 6;

constexpr int kMargin = 3 * kCell;

struct Row {
  double energy = 0;
  int cells = 0;
};

/// The first row that is much weaker than the skin before and after it, or where the finger breaks off.
std::optional<int> find_crease(const std::vector<Row>& rows, int first, int last) {
  const auto strongest = [&](int from, int to) {
    return std::ranges::max(std::span(rows).subspan(from, to - from), {}, &Row::energy).energy;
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

cv::Point2f lean_of(const std::vector<cv::Point2f>& cells) {
  const cv::Scalar centre = cv::mean(cells);
  cv::Point2d lean;
  double spread = 0;
  for (const cv::Point2f cell : cells) {
    const cv::Point2d offset(cell.x - centre[0], cell.y - centre[1]);
    lean += cv::Point2d(offset.y * offset.y - offset.x * offset.x, 2 * offset.x * offset.y);
    spread += offset.dot(offset);
  }
  if (cv::norm(lean) < kLeastElongation * spread || std::abs(std::atan2(lean.y, lean.x)) > 2 * kSteepestLean) return {};
  return lean / static_cast<double>(cells.size());
}

cv::Point2f axis_of(cv::Point2f lean) {
  const float angle = std::atan2(lean.y, lean.x) / 2;
  return {std::sin(angle), std::cos(angle)};
}

std::vector<cv::Point2f> tip_of(const std::vector<cv::Point2f>& finger, cv::Point2f axis, const cv::Mat1b& energy) {
  const auto along = [&](cv::Point2f cell) { return cell.dot(axis); };
  const auto [top, bottom] = std::ranges::minmax(finger, {}, along);
  const auto row_of = [&, start = along(top)](cv::Point2f cell) { return cvRound(along(cell) - start); };
  std::vector<Row> rows(row_of(bottom) + 1);
  for (const cv::Point2f cell : finger) {
    rows[row_of(cell)].energy += energy(cell);
    ++rows[row_of(cell)].cells;
  }
  const int width =
      std::ranges::max(std::span(rows).first(std::min<std::size_t>(rows.size(), kLongestTip / 2)), {}, &Row::cells)
          .cells;

  // Where the platen's edge cuts the tip off, the crease comes sooner.
  const bool cut_off = rows.size() > 1 && top.y <= 1 && rows[1].cells > width / 2;
  const int first = std::max<int>(kShortestTip, kLeastLength * width) / (cut_off ? 2 : 1);
  const int last = std::min<int>(kLongestTip, kMostLength * width);
  const int otherwise = std::ssize(rows) <= last ? last : std::min<int>(kLongestTip, kUsualLength * width);
  const int length = find_crease(rows, first, last).value_or(otherwise);
  std::vector<cv::Point2f> tip;
  std::ranges::copy_if(finger, std::back_inserter(tip), [&](cv::Point2f cell) { return row_of(cell) <= length; });
  return tip;
}

Finger cut_out(const cv::Mat1b& scan, const std::vector<cv::Point2f>& tip, cv::Point2f axis, int paper) {
  const bool turned = std::abs(std::asin(axis.x)) >= kLeastTurn;
  if (!turned) axis = {0, 1};
  std::vector<cv::Point2f> hull;
  cv::convexHull(tip, hull);
  std::vector<cv::Point> outline;
  for (const cv::Point2f cell : hull) {
    const cv::Point2f pixel = (cell + cv::Point2f(0.5F, 0.5F)) * kCell;
    outline.emplace_back(cvRound(pixel.dot(across(axis))), cvRound(pixel.dot(axis)));
  }
  cv::Rect box = cv::boundingRect(outline) + cv::Point(-kMargin, -kMargin) + cv::Size(2 * kMargin, 2 * kMargin);
  if (!turned) box &= cv::Rect({}, scan.size());

  Finger finger;
  const cv::Point2f corner = across(axis) * box.x + axis * box.y;
  finger.to_input = {across(axis).x, axis.x, corner.x, across(axis).y, axis.y, corner.y};
  if (turned) {
    cv::warpAffine(scan, finger.print, finger.to_input, box.size(), cv::INTER_CUBIC | cv::WARP_INVERSE_MAP,
                   cv::BORDER_CONSTANT, paper);
  } else {
    finger.print = scan(box).clone();
  }

  // A hard edge would pass for a ridge.
  cv::Mat1b weight(box.size(), 0);
  for (cv::Point& point : outline) point -= box.tl();
  cv::fillConvexPoly(weight, outline, 255);
  cv::polylines(weight, outline, true, 255, kMargin + kCell / 2);
  cv::blur(weight, weight, {kCell + 1, kCell + 1});
  cv::Mat1b background;
  weight.convertTo(background, CV_8U, -paper / 255.0, paper);
  finger.print = finger.print.mul(weight, 1.0 / 255) + background;
  return finger;
}

}  // namespace ridgeq::scan
