#pragma once

#include <vector>

#include "core/contactless/prepare/upright.hpp"
#include "core/image/ridge_period.hpp"

namespace ridgeq::prepare {

/// Lays an upright fingertip's curved skin flat and mirrors it, as pressing it on a scanner does.
class Unrolling {
 public:
  Unrolling() = default;

  /// `scale` is the print's pixels for each of the crop's, where the skin faces the camera.
  Unrolling(const UprightFingertip& fingertip, float scale);

  /// Mirrors the fingertip, and leaves it curved.
  static Unrolling only_scaled(const UprightFingertip& fingertip, float scale);

  /// The one whose pixels lie at these of this one's.
  [[nodiscard]] Unrolling sampled_at(std::vector<float> columns, std::vector<float> rows) const;

  [[nodiscard]] Size size() const { return {static_cast<int>(columns_.size()), static_cast<int>(rows_.size())}; }

  /// A picture the size of the crop, flat.
  [[nodiscard]] FloatPlane flatten(const GreyPlane& curved) const;

  /// A mask the size of the crop, flat, with one value for each cell.
  [[nodiscard]] GreyPlane flatten_mask(const GreyPlane& curved) const;

  /// From the print's pixels to the crop's.
  [[nodiscard]] Vector to_crop(Vector flat) const;

 private:
  std::vector<float> columns_;  // The crop's coordinate for each of the print's.
  std::vector<float> rows_;
};

/// The crop's waves with the frequencies that they have on the skin, free of foreshortening.
std::vector<RidgeWave> on_flat_skin(std::vector<RidgeWave> waves, const UprightFingertip& fingertip);

}  // namespace ridgeq::prepare
