#include "methods/qmf/minutiae.hpp"

#include <complex>
#include <map>
#include <numbers>
#include <tuple>

#include "methods/qmf/statistics.hpp"

namespace ridgeq::measures::qmf {
namespace {

using Points = std::span<const MinutiaPoint>;
using Vector = std::complex<double>;

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kBlockSize = 64;
constexpr int kMostInReasonableBlock = 4;
constexpr double kNeighbourhood = 50;
constexpr double kBreakLength = 20;
constexpr double kOpposedCosine = -0.866;  // Within 30 degrees of opposite.

/// The magnitudes, without the first, of the DFT of x + y + angle along the list.
std::vector<double> spectrum_of(Points points) {
  const std::size_t count = points.size();
  std::vector<Vector> roots;
  for (std::size_t k = 0; k < count; ++k) {
    roots.push_back(std::polar(1.0, -360 * kDegree * static_cast<double>(k) / static_cast<double>(count)));
  }
  std::vector<double> magnitudes;
  for (std::size_t frequency = 1; frequency < count; ++frequency) {
    Vector sum;
    for (std::size_t k = 0; const auto& [x, y, degrees] : points)
      sum += (x + y + degrees) * roots[frequency * k++ % count];
    magnitudes.push_back(std::abs(sum));
  }
  return magnitudes;
}

/// Counts by place within the bounding box.
struct MinutiaeLayout {
  explicit MinutiaeLayout(Points points) {
    const auto [highest, lowest] = std::ranges::minmax_element(points, {}, &MinutiaPoint::y);
    const double left = points.front().x, width = points.back().x - left;
    const double top = highest->y, height = lowest->y - top;
    std::map<std::pair<int, int>, int> blocks;
    for (const MinutiaPoint& point : points) {
      const double x = point.x - left - width / 2, y = point.y - top - height / 2;
      if (std::abs(x) <= width / 4 && std::abs(y) <= height / 4) ++in_rectangle;
      if (x * x + y * y <= width * width / 9) ++in_circle;
      ++quarters[(y < 0 ? 0 : 2) + (x < 0 ? 0 : 1)];
      ++blocks[{static_cast<int>((point.x - left) / kBlockSize), static_cast<int>((point.y - top) / kBlockSize)}];
    }
    for (const auto& [place, count] : blocks) block_score += count == 1 ? 0.5 : count <= kMostInReasonableBlock ? 1 : 0;
  }

  double in_rectangle = 0;
  double in_circle = 0;
  std::vector<double> quarters = {0, 0, 0, 0};  ///< The upper two first.
  double block_score = 0;
};

/// The root of the convex hull's area. The points are sorted.
double hull_size(Points points) {
  const auto cross = [](Vector a, Vector b) { return a.real() * b.imag() - a.imag() * b.real(); };
  double twice_the_area = 0;
  for (const double side : {1, -1}) {
    std::vector<Vector> chain;
    for (const MinutiaPoint& point : points) {
      const Vector next(point.x - points[0].x, point.y - points[0].y);
      while (chain.size() > 1 && side * cross(chain.back() - chain.end()[-2], next - chain.back()) <= 0)
        chain.pop_back();
      chain.push_back(next);
    }
    for (std::size_t k = 1; k < chain.size(); ++k) twice_the_area += side * cross(chain[k - 1], chain[k]);
  }
  return std::sqrt(std::abs(twice_the_area) / 2);
}

/// How the minutiae lie and point among each other, which neither a turn nor a shift changes.
struct Relations {
  explicit Relations(Points points) {
    std::vector<Vector> directions;
    for (const MinutiaPoint& point : points) directions.push_back(std::polar(1.0, point.degrees * kDegree));
    Vector axes;
    std::vector<double> nearest, agreements;
    for (std::size_t i = 0; i < points.size(); ++i) {
      double least = HUGE_VAL, near = 1;
      for (std::size_t j = 0; j < points.size(); ++j) {
        if (j == i) continue;
        const double squared = std::norm(Vector(points[i].x - points[j].x, points[i].y - points[j].y));
        least = std::min(least, squared);
        if (squared > kNeighbourhood * kNeighbourhood) continue;
        ++near;
        const double cosine = std::real(directions[i] * std::conj(directions[j]));
        agreements.push_back(2 * cosine * cosine - 1);
        if (j > i && squared <= kBreakLength * kBreakLength && cosine <= kOpposedCosine) ++opposed_pairs;
      }
      // Capped, so that a few stray minutiae do not look like a wide, clean print.
      if (points.size() > 1) nearest.push_back(std::min(std::sqrt(least), kNeighbourhood));
      peak_density = std::max(peak_density, near);
      axes += directions[i] * directions[i];
    }
    spacing = mean_of(nearest);
    agreement = mean_of(agreements);
    orientation_spread = 1 - std::abs(axes) / static_cast<double>(points.size());
  }

  double spacing = 0;
  double peak_density = 0;
  double opposed_pairs = 0;
  double agreement = 0;
  double orientation_spread = 0;
};

}  // namespace

std::array<double, 14> minutiae_features(std::vector<MinutiaPoint> points) {
  if (points.empty()) return {};
  // From left to right, as NBIS lists them.
  std::ranges::sort(points, {}, [](const MinutiaPoint& at) { return std::tuple(at.x, at.y, at.degrees); });
  const std::vector<double> spectrum = spectrum_of(points);
  const MinutiaeLayout layout(points);
  const double upper = layout.quarters[0] + layout.quarters[1], lower = layout.quarters[2] + layout.quarters[3];
  const Relations relations(points);
  return {static_cast<double>(points.size()),
          mean_of(spectrum),
          deviation_of(spectrum),
          layout.in_rectangle,
          layout.in_circle,
          std::sqrt((upper * upper + lower * lower) / 2),
          median_of(layout.quarters),
          hull_size(points),
          relations.spacing,
          relations.peak_density,
          relations.opposed_pairs,
          relations.agreement,
          relations.orientation_spread,
          layout.block_score};
}

}  // namespace ridgeq::measures::qmf
