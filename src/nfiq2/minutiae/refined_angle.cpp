#include <algorithm>
#include <array>
#include <optional>

#include "nfiq2/minutiae/angles.hpp"
#include "nfiq2/minutiae/stages.hpp"

namespace ridgeq::minutiae {
namespace {

struct TracePoint {
  int x = 0;
  int y = 0;
};

constexpr int kMostSteps = 21;
constexpr int kShortestWalk = 14;
constexpr int kLongestWalk = 20;

/// Headings are eighths of a turn, clockwise from straight up.
TracePoint moved(TracePoint from, int heading) {
  constexpr std::array<TracePoint, 8> kMoves = {{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  return {from.x + kMoves[heading & 7].x, from.y + kMoves[heading & 7].y};
}

int level_towards(const Raster& phase, TracePoint from, int heading) {
  const TracePoint to = moved(from, heading);
  return phase(to.x, to.y);
}

/// Of the three headings around this one, the last that leads to the lowest, or the highest, level.
int best_heading(const Raster& phase, TracePoint from, int heading, bool low) {
  const int sign = low ? -1 : 1;
  int best = heading - 1;
  for (const int next : {heading, heading + 1}) {
    if (sign * level_towards(phase, from, next) >= sign * level_towards(phase, from, best)) best = next;
  }
  return best;
}

/// Follows the ridge or valley ahead, and gives its direction if it is long enough.
std::optional<int> walk(const Raster& phase, TracePoint start, int heading, bool may_turn) {
  const auto [lowest, highest] =
      std::minmax({level_towards(phase, start, heading - 1), level_towards(phase, start, heading),
                   level_towards(phase, start, heading + 1)});
  const bool low = 255 - lowest > highest;
  TracePoint at = start;
  TracePoint second;
  int reached = 0;  // The squared distance of the last accepted point.
  for (int step = 1; step <= kMostSteps && reached <= kLongestWalk * kLongestWalk; ++step) {
    const int move = best_heading(phase, at, heading, low);
    at = moved(at, move);
    if (may_turn) heading = move;
    if (step == 1) continue;
    if (step == 2) second = at;
    const int distance = (at.x - start.x) * (at.x - start.x) + (at.y - start.y) * (at.y - start.y);
    if (!is_interior(phase, at.x, at.y) || distance <= reached || (phase(at.x, at.y) < 128) != low) break;
    reached = distance;
  }
  if (reached < kShortestWalk * kShortestWalk) return std::nullopt;
  return angle_of(second.y - at.y, at.x - second.x);
}

}  // namespace

int refined_angle(const Raster& phase, const Detection& detection) {
  for (const bool may_turn : {false, true}) {
    if (const auto angle = walk(phase, {detection.x, detection.y}, detection.angle / 32, may_turn)) return *angle;
  }
  return detection.angle;
}

}  // namespace ridgeq::minutiae
