#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "image/ridge_period.hpp"
#include "prepare/upright.hpp"

namespace ridgeq::prepare {

/// Lays an upright fingertip's curved skin flat and mirrors it, as pressing it on a scanner does.
class Unrolling {
 public:
  Unrolling() = default;

  /// `scale` is the print's pixels for each of the crop's, where the skin faces the camera.
  Unrolling(const UprightFingertip& fingertip, float scale);

  [[nodiscard]] cv::Size size() const { return {static_cast<int>(columns_.size()), static_cast<int>(rows_.size())}; }

  /// A picture the size of the crop, flat.
  [[nodiscard]] cv::Mat1f flatten(const cv::Mat1b& curved) const;

  /// A mask the size of the crop, flat, with one value for each square of `cell` pixels.
  [[nodiscard]] cv::Mat1b flatten_mask(const cv::Mat1b& curved, int cell) const;

  /// From the print's pixels to the crop's.
  [[nodiscard]] cv::Point2f to_crop(cv::Point2f flat) const;

 private:
  std::vector<float> columns_;  // The crop's coordinate for each of the print's.
  std::vector<float> rows_;
};

/// The crop's waves with the frequencies that they have on the skin, free of foreshortening.
std::vector<RidgeWave> on_flat_skin(std::vector<RidgeWave> waves, const UprightFingertip& fingertip);

}  // namespace ridgeq::prepare
