#include <cmath>
#include <limits>
#include <numbers>

#include "nfiq2/measures/arithmetic.hpp"
#include "nfiq2/measures/groups.hpp"
#include "nfiq2/measures/histogram.hpp"

namespace ridgeq::measures::iso {

Refusal orientation_flow(Analysis& print, Values& values) {
  constexpr BinLimits kLimits = {0.01715, 0.035, 0.0557, 0.081, 0.115, 0.1718, 0.2569, 0.4758, 0.748};
  constexpr double kDegree = std::numbers::pi / 180;
  constexpr double kTolerated = 4 * kDegree;

  // Cells that are missing or in the background are not numbers, which rules out their neighbours too.
  const Tiles& grid = print.orientation_tiles();
  Plane<double> angles(grid.columns + 2, grid.rows + 2, std::numeric_limits<double>::quiet_NaN());
  for (const BusyCell& cell : print.orientation_cells()) angles(cell.column + 1, cell.row + 1) = cell.angle;

  std::vector<double> local;
  for (const BusyCell& cell : print.orientation_cells()) {
    std::array<double, 9> turns;  // Not taken modulo 180 degrees, as in NFIQ 2.
    for (int k = 0; k < 9; ++k) turns[k] = std::abs(cell.angle - angles(cell.column + k % 3, cell.row + k / 3));
    const double turn = grouped_sum(turns) / 8;
    if (turn > kTolerated) local.push_back((turn - kTolerated) / (86 * kDegree));
  }
  if (local.empty()) return Refusal::no_orientation_flow;
  summarise(std::move(local), kLimits, values, kOf);
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
