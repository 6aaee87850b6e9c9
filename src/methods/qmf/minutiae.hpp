#pragma once

#include <array>
#include <vector>

namespace ridgeq::measures::qmf {

/// What every kind of template knows of a minutia.
struct MinutiaPoint {
  double x = 0;  ///< In pixels at 500 ppi, from any origin, with y downwards.
  double y = 0;
  double degrees = 0;  ///< From 0 to below 360, anticlockwise from +x as displayed, pointing as in ISO/IEC 19794-2.
};

/// The work grows with the square of their number.
inline constexpr std::size_t kMostMinutiae = 1000;

/// In the paper's order. They depend neither on the order of the minutiae nor on the origin.
std::array<double, 14> minutiae_features(std::vector<MinutiaPoint> points);

}  // namespace ridgeq::measures::qmf
