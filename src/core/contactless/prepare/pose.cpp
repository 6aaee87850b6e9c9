// A photo has no scale of its own, and a finger that is rolled or pitched shows its ridges closer together on the side
// that turns away. So the stretch along each axis is fitted to give the ridges a scanner's period all over the pad.

#include "core/contactless/prepare/pose.hpp"

#include "core/base/least_squares.hpp"
#include "core/contactless/prepare/enhancer_input.hpp"
#include "core/image/cells.hpp"

namespace ridgeq::prepare {
namespace {

constexpr float kHalfWidth = UprightFingertip::kFingerWidth * EnhancerInput::kScale / 2;  // In flat pixels.

constexpr float kRidgePeriod = 8.3F;  // In the middle of a scanner's print at 500 ppi.
constexpr float kUsualScale = 1.36F;  // That of a finger 40 periods wide. It stands in where no ridges show.
/// Level ridges grow coarser towards the joint by nature: by this much of the period's logarithm in a half width.
constexpr float kCoarsening = 0.15F;

// The ellipse within which ridges count, in half widths. Those in its middle count the most.
constexpr float kMiddleBelowTip = 1.5F;
constexpr Vector kReach{1.15F, 1.5F};

// In cells of full weight. A whole pad has about 1,800.
constexpr LeastSquares<3>::Terms kPriors{20, 300, 300};
constexpr float kFewestCells = 100;

/// Whole cells of positions that cover `size` flat pixels. The stretch's logarithm is `scale` at `middle`, and grows by
/// `slope` in a half width.
std::vector<float> positions(int size, float middle, float scale, float slope) {
  constexpr float kLeastLogStretch = -0.3F, kMostLogStretch = 1.1F;
  std::vector<float> table;
  for (float at = 0; at < static_cast<float>(size - 1) || table.size() % kCellPixels != 0;) {
    table.push_back(at);
    at += portable::exp(-std::clamp(scale + slope * (at - middle) / kHalfWidth, kLeastLogStretch, kMostLogStretch));
  }
  return table;
}

}  // namespace

Unwarping fit_pose(const ridge::PhaseField& field) {
  const Size size = field.size() * kCellPixels;
  const Vector middle{static_cast<float>(size.width - 1) / 2, kMiddleBelowTip * kHalfWidth};
  LeastSquares<3> fit(kPriors);
  float cells = 0;
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      const ridge::RidgeCell& cell = field(x, y);
      const Vector at = (Affine::rescaling(kCellPixels, kCellPixels)(position(x, y)) - middle) / kHalfWidth;
      const float weight = ramp(cell.confidence, 0.5F, 0.85F) * (1 - squared({at.x / kReach.x, at.y / kReach.y}));
      if (weight <= 0) continue;
      // A stretch along one axis lengthens a wave by the share of it that runs that way.
      const float across = cell.wave.x * cell.wave.x / squared(cell.wave), along = 1 - across;
      const float period = kUsualScale * 2 * kPi * kCellPixels / length(cell.wave);
      fit.add({1, across * at.x, along * at.y}, portable::log(kRidgePeriod / period) + kCoarsening * along * at.y,
              weight);
      cells += weight;
    }
  }
  const auto [excess, roll, pitch] = fit.solve();
  const float scale = portable::log(kUsualScale) + excess;
  return {positions(size.width, middle.x, scale, roll), positions(size.height, middle.y, scale, pitch),
          portable::exp(scale), cells > kFewestCells};
}

}  // namespace ridgeq::prepare
