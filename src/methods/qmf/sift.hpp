#pragma once

#include <array>
#include <vector>

#include "methods/qmf/region.hpp"

/// Lowe's SIFT, at a small part of its usual cost: the picture is not doubled first, which at 500 ppi would add only
/// pores and noise; it has three octaves; and only a sample of the keypoints is described.
namespace ridgeq::measures::qmf {

struct Keypoint {
  float x = 0;  ///< In the picture's pixels, as is the scale.
  float y = 0;
  float scale = 0;  ///< The deviation of its Gaussian.
  int octave = 0;
  int layer = 0;
};

class ScaleSpace {
 public:
  static constexpr int kLayers = 3;
  using Octave = std::array<Plane<float>, kLayers + 3>;

  /// A vector is read beyond each row.
  explicit ScaleSpace(View<const float> picture);

  /// The extrema of the difference of Gaussians that reach `contrast` grey levels and lie on no edge.
  [[nodiscard]] std::vector<Keypoint> keypoints(float contrast) const;

  /// The blurred picture in which a keypoint was found, at its octave's size.
  [[nodiscard]] View<const float> layer_of(const Keypoint& point) const {
    return octaves_[point.octave][point.layer].view();
  }

 private:
  std::vector<Octave> octaves_;
};

/// 4 by 4 histograms of 8 gradient directions, along the keypoint's main direction. Its length is 1.
std::array<float, 128> descriptor_of(const ScaleSpace& space, const Keypoint& point);

/// The number of keypoints, the DC coefficient of their descriptors' matrix, and their scales' mean and deviation.
std::array<double, 4> sift_features(InkedRegion& region);

}  // namespace ridgeq::measures::qmf
