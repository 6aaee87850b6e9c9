// A RidgeMap as the public interfaces show it.

#include "core/ridge/ridge_map.hpp"

namespace ridgeq {
namespace {

using segment::Region;

float value_of(const ridge::RidgeCell& stored, Region region, RidgeLayer layer) {
  // With the wave on this side, the ridges run at an angle from 0 to pi.
  const ridge::RidgeCell cell = aligned(stored, {-1, 0});
  switch (layer) {
    case RidgeLayer::foreground:
      return region == Region::foreground ? 1 : 0;
    case RidgeLayer::residue:
      return region == Region::residue ? 1 : 0;
    case RidgeLayer::orientation:
      return is_blank(cell) ? 0 : static_cast<float>(portable::atan2(std::abs(cell.wave.x), cell.wave.y));
    case RidgeLayer::frequency:
      return length(cell.wave) / (2 * kPi * ridge::kCellSide);
    case RidgeLayer::phase:
      return static_cast<float>(portable::atan2(cell.response.y, cell.response.x));
    default:
      return cell.confidence;
  }
}

}  // namespace

RidgeGrid grid_of(const RidgeMap& map) {
  return {map.field.width(), map.field.height(), map.box.x, map.box.y, ridge::kCellSide};
}

std::vector<float> layer_of(const RidgeMap& map, RidgeLayer layer) {
  std::vector<float> values;
  values.reserve(map.field.size().area());
  for_each_pixel([&](const ridge::RidgeCell& cell, Region region) { values.push_back(value_of(cell, region, layer)); },
                 map.field, map.regions);
  return values;
}

std::vector<RidgeMinutia> minutiae_of(const RidgeMap& map) {
  std::vector<RidgeMinutia> minutiae;
  for (const auto& [cell, direction, confidence, is_ending] : map.minutiae) {
    const Vector at = map.to_print()(cell);
    const auto angle = static_cast<float>(portable::atan2(-direction.y, direction.x));
    minutiae.push_back({at.x, at.y, angle < 0 ? angle + 2 * kPi : angle, confidence, is_ending ? 1 : 2});
  }
  return minutiae;
}

}  // namespace ridgeq
