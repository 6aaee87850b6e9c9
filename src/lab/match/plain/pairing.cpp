#include <algorithm>
#include <bitset>

#include "lab/match/plain/plain.hpp"
#include "minutiae/extract.hpp"

namespace ridgeq::match::plain {
namespace {

constexpr std::size_t kMostPoints = 255;
constexpr float kReach = 11;               // In pixels.
constexpr float kLeastAgreement = 0.92F;   // The cosine between paired directions.
constexpr float kLeastUprightness = 0.4F;  // The cosine of the turn between the prints.
constexpr float kSpan = 130;               // Beyond this from the pair that aligns them, skin has stretched too much.
constexpr float kGrid = 3;

/// For each place, the number from 1 of the nearest point within reach.
Plane<std::uint8_t> chart(std::span<const Point> points) {
  Vector corner;
  for (const Point& point : points) corner = {std::max(corner.x, point.at.x), std::max(corner.y, point.at.y)};
  const auto cell = [](float pixels) { return std::max(0, ridges::rounded(pixels / kGrid)); };
  Plane<std::uint8_t> nearest(cell(corner.x + kReach) + 1, cell(corner.y + kReach) + 1, 0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vector at = points[i].at;
    for (int y = cell(at.y - kReach); y <= cell(at.y + kReach); ++y) {
      for (int x = cell(at.x - kReach); x <= cell(at.x + kReach); ++x) {
        const Vector here = kGrid * Vector{static_cast<float>(x), static_cast<float>(y)};
        const float best = nearest(x, y) == 0 ? kReach * kReach : squared(points[nearest(x, y) - 1].at - here);
        if (squared(at - here) < best) nearest(x, y) = static_cast<std::uint8_t>(i + 1);
      }
    }
  }
  return nearest;
}

/// `around` lies about the origin, which is put on `anchor`.
float pairs_about(std::span<const Point> around, Vector turn, Vector anchor, std::span<const Point> others,
                  const Plane<std::uint8_t>& nearest) {
  std::bitset<kMostPoints + 1> taken = 1;
  float pairs = 0;
  for (const Point& point : around) {
    const Vector at = anchor + turn * point.at;
    const int x = ridges::rounded(at.x / kGrid);
    const int y = ridges::rounded(at.y / kGrid);
    if (x < 0 || y < 0 || x >= nearest.width() || y >= nearest.height() || taken[nearest(x, y)]) continue;
    const Point& other = others[nearest(x, y) - 1];
    if (dot(turn * point.direction, other.direction) < kLeastAgreement) continue;
    taken.set(nearest(x, y));
    pairs += 1 - 0.5F * squared(other.at - at) / (kReach * kReach);
  }
  return pairs;
}

}  // namespace

std::vector<Point> standard_minutiae(GreyView print) {
  std::vector<Point> points;
  for (const minutiae::Minutia& minutia : minutiae::extract_whole(print)) {
    const float angle = static_cast<float>(minutia.angle) * ridges::kPi / 128;
    points.push_back(
        {{static_cast<float>(minutia.x), static_cast<float>(minutia.y)}, {std::cos(angle), -std::sin(angle)}});
  }
  return points;
}

float rigid_score(std::span<const Point> a, std::span<const Point> b) {
  const auto points = static_cast<float>(a.size() + b.size());
  a = a.first(std::min(a.size(), kMostPoints));
  b = b.first(std::min(b.size(), kMostPoints));
  const Plane<std::uint8_t> nearest = chart(b);
  float best = 0;
  std::vector<Point> around;
  for (const Point& one : a) {
    around.clear();
    for (const Point& point : a) {
      if (length(point.at - one.at) < kSpan) around.push_back({point.at - one.at, point.direction});
    }
    for (const Point& other : b) {
      const Vector turn = other.direction * conjugate(one.direction);
      if (turn.x > kLeastUprightness) best = std::max(best, pairs_about(around, turn, other.at, b, nearest));
    }
  }
  // Chance pairs up more points, the more there are.
  return best / std::sqrt(1 + points / 100);
}

}  // namespace ridgeq::match::plain
