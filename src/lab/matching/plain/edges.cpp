#include <algorithm>

#include "lab/matching/plain/plain.hpp"

namespace ridgeq::match::plain {
namespace {

constexpr std::size_t kMostPoints = 160;
constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kRoots = 12;
constexpr float kLongestEdge = 130;  // In pixels.
constexpr float kLengthSlack = 3;
constexpr float kStretch = 0.08F;
constexpr float kLeastAgreement = 0.98F;   // The cosine between two edges' angles.
constexpr float kLeastUprightness = 0.4F;  // The cosine of the turn between the prints.

/// From one minutia to another, in terms that turning and moving the print leave alone.
struct Edge {
  std::size_t to;
  float length;
  Vector leaving;
  Vector arriving;
};

Edge edge_between(std::span<const PlainMinutia> points, std::size_t from, std::size_t to) {
  const Vector offset = points[to].at - points[from].at;
  const Vector back = conjugate(unit(offset));
  return {to, length(offset), back * points[from].direction, back * points[to].direction};
}

bool agree(const Edge& a, const Edge& b) {
  return std::abs(a.length - b.length) < kLengthSlack + kStretch * a.length &&
         dot(a.leaving, b.leaving) > kLeastAgreement && dot(a.arriving, b.arriving) > kLeastAgreement;
}

/// For each minutia, the edges to its nearest neighbours.
using Stars = std::vector<std::vector<Edge>>;

Stars stars_of(std::span<const PlainMinutia> points) {
  Stars stars(points.size());
  for (std::size_t from = 0; from < points.size(); ++from) {
    std::vector<Edge>& star = stars[from];
    for (std::size_t to = 0; to < points.size(); ++to) {
      if (to != from) star.push_back(edge_between(points, from, to));
    }
    std::ranges::stable_sort(star, {}, &Edge::length);
    star.resize(std::min(star.size(), kNeighbours));
  }
  return stars;
}

using Pair = std::pair<std::size_t, std::size_t>;

/// Calls `visit` with the far ends of each two edges that agree.
template <typename Visit>
void follow(const std::vector<Edge>& a, const std::vector<Edge>& b, const Visit& visit) {
  for (const Edge& one : a) {
    for (const Edge& other : b) {
      if (agree(one, other)) visit(Pair{one.to, other.to});
    }
  }
}

/// The pairs that agreeing edges lead to from `root`, with no minutia in two.
std::vector<Pair> grow(const Stars& a, const Stars& b, Pair root) {
  std::vector<Pair> pairs{root};
  for (std::size_t next = 0; next < pairs.size(); ++next) {
    follow(a[pairs[next].first], b[pairs[next].second], [&](Pair found) {
      const auto clashes = [&](Pair known) { return known.first == found.first || known.second == found.second; };
      if (std::ranges::none_of(pairs, clashes)) pairs.push_back(found);
    });
  }
  return pairs;
}

int agreeing_edges(std::span<const PlainMinutia> a, std::span<const PlainMinutia> b, std::span<const Pair> pairs) {
  int count = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (const auto& [in_a, in_b] : pairs.first(i)) {
      const Edge edge = edge_between(a, pairs[i].first, in_a);
      count += edge.length < kLongestEdge && agree(edge, edge_between(b, pairs[i].second, in_b)) ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

int edge_score(std::span<const PlainMinutia> a, std::span<const PlainMinutia> b) {
  a = a.first(std::min(a.size(), kMostPoints));
  b = b.first(std::min(b.size(), kMostPoints));
  const Stars in_a = stars_of(a);
  const Stars in_b = stars_of(b);
  std::vector<std::pair<int, Pair>> roots;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (dot(a[i].direction, b[j].direction) < kLeastUprightness) continue;
      int support = 0;
      follow(in_a[i], in_b[j], [&](Pair) { ++support; });
      if (support > 0) roots.push_back({support, {i, j}});
    }
  }
  std::ranges::sort(roots, std::greater{});
  roots.resize(std::min(roots.size(), kRoots));
  int best = 0;
  for (const auto& [support, root] : roots) best = std::max(best, agreeing_edges(a, b, grow(in_a, in_b, root)));
  return best;
}

}  // namespace ridgeq::match::plain
