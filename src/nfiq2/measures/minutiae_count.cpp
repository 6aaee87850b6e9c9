#include <algorithm>
#include <cstdlib>

#include "nfiq2/measures/groups.hpp"

namespace ridgeq::measures::iso {

Refusal minutiae_count(Analysis& print, Values& values) {
  constexpr int kNear = 100;
  const std::vector<minutiae::Minutia> points = print.minutiae();
  if (points.empty()) return Refusal::few_minutiae;
  int centre_x = 0;
  int centre_y = 0;
  for (const minutiae::Minutia& point : points) {
    centre_x += point.x;
    centre_y += point.y;
  }
  centre_x /= static_cast<int>(points.size());
  centre_y /= static_cast<int>(points.size());
  values[kMinutiaeNearCentre] = static_cast<double>(std::ranges::count_if(points, [&](const minutiae::Minutia& point) {
    return std::abs(point.x - centre_x) <= kNear && std::abs(point.y - centre_y) <= kNear;
  }));
  values[kMinutiaeCount] = static_cast<double>(print.count_of_all_minutiae());
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
