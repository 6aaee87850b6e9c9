#include "core/image/regions.hpp"

#include <array>
#include <numeric>
#include <optional>

namespace ridgeq {
namespace {

/// Where a polygon's sides cross the row `y`, from left to right.
std::vector<float> crossings(std::span<const Vector> polygon, float y) {
  std::vector<float> places;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vector from = polygon[i];
    const Vector to = polygon[(i + 1) % polygon.size()];
    if ((from.y <= y) != (to.y <= y)) places.push_back(mix(from.x, to.x, (y - from.y) / (to.y - from.y)));
  }
  std::ranges::sort(places);
  return places;
}

}  // namespace

Components connected_components(const GreyPlane& mask) {
  Components components{{mask.size(), 0}};
  std::vector<std::pair<int, int>> pending;
  const auto reach = [&](int x, int y) {
    if (x < 0 || y < 0 || x == mask.width() || y == mask.height() || mask(x, y) == 0 || components.labels(x, y) != 0)
      return;
    components.labels(x, y) = components.count;
    pending.emplace_back(x, y);
  };
  for (int row = 0; row < mask.height(); ++row) {
    for (int column = 0; column < mask.width(); ++column) {
      reach(column, row);
      if (pending.empty()) continue;
      while (!pending.empty()) {
        const auto [x, y] = pending.back();
        pending.pop_back();
        reach(x, y - 1), reach(x, y + 1), reach(x - 1, y), reach(x + 1, y);
      }
      ++components.count;
    }
  }
  return components;
}

// Borgefors's chamfer distance (1986) over 5 by 5 pixels: one pass forwards, and one backwards.
FloatPlane distance_transform(const GreyPlane& mask) {
  constexpr float kFar = 1e6F, kDiagonal = 1.4F, kKnight = 2.1969F;
  const auto [width, height] = mask.size();
  FloatPlane padded(width + 4, height + 4, kFar);
  const View<float> distances = padded.view().crop({2, 2, width, height});
  for_each_pixel([](float& distance, std::uint8_t inside) { distance = inside != 0 ? kFar : 0; }, distances, mask);
  for (const int way : {1, -1}) {
    for (int i = 0; i < height; ++i) {
      float* row = distances.row(way > 0 ? i : height - 1 - i);
      const float* last = row - way * distances.stride;
      const float* older = last - way * distances.stride;
      for (int x = 0; x < width; ++x) {
        const float knight =
            std::min(std::min(last[x - 2], last[x + 2]), std::min(older[x - 1], older[x + 1])) + kKnight;
        row[x] =
            std::min(std::min(row[x], knight), std::min(last[x] + 1, std::min(last[x - 1], last[x + 1]) + kDiagonal));
      }
      for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way) row[x] = std::min(row[x], row[x - way] + 1);
    }
  }
  return FloatPlane(distances);
}

Vector centroid(std::span<const Vector> points) {
  return std::accumulate(points.begin(), points.end(), Vector()) / static_cast<float>(points.size());
}

float polygon_area(std::span<const Vector> polygon) {
  float twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return std::abs(twice) / 2;
}

bool polygon_contains(std::span<const Vector> polygon, Vector point) {
  return std::ranges::count_if(crossings(polygon, point.y), [&](float x) { return x < point.x; }) % 2 == 1;
}

// Andrew's monotone chain (1979).
std::vector<Vector> convex_hull(std::vector<Vector> points) {
  if (points.size() < 3) return points;
  std::ranges::sort(points, {}, [](Vector point) { return std::pair(point.y, point.x); });
  std::vector<Vector> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Vector point : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

GreyPlane polygon_mask(std::span<const Vector> polygon, Size size) {
  GreyPlane mask(size, 0);
  const auto column = [&](float x) {
    return static_cast<int>(std::clamp(std::ceil(x), 0.0F, static_cast<float>(size.width)));
  };
  for (int y = 0; y < size.height; ++y) {
    const std::vector<float> places = crossings(polygon, static_cast<float>(y));
    for (std::size_t i = 0; i + 1 < places.size(); i += 2)
      std::fill(mask.row(y) + column(places[i]), mask.row(y) + column(places[i + 1]), 255);
  }
  return mask;
}

Box bounding_box(std::span<const Vector> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Vector::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vector::y);
  const auto pixel = [](float place) { return static_cast<int>(std::floor(place + 0.5F)); };
  return {pixel(left.x), pixel(top.y), pixel(right.x) - pixel(left.x) + 1, pixel(bottom.y) - pixel(top.y) + 1};
}

}  // namespace ridgeq
