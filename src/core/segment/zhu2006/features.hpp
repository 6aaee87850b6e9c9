#pragma once

#include <array>

#include "core/segment/zhu2006/blocks.hpp"

namespace ridgeq::segment {

/// Orientation k is k sixteenths of a half turn, from +x towards +y.
inline constexpr int kOrientations = 16;

/// From a block's grey values and gradients. Each is from 0 to about 1.
enum GreyFeature : std::uint8_t { kBrightness, kContrast, kSteepness, kCoherence, kGreyFeatures };

/// From the projection of the 16 by 16 pixels around a block along an orientation. Each is from 0 to about 1.
enum ProjectionFeature : std::uint8_t {
  kStrength,      ///< Of its swing.
  kExplained,     ///< The share of the pixels' deviation that it keeps.
  kDisagreement,  ///< Between the projections of the window's two halves.
  kFrequency,
  kAperiodicity,  ///< How it differs a ridge period on, against half a period on.
  kRoughness,
  kDarkShare,  ///< How far its mean lies from its peak towards its trough.
  kProjectionFeatures
};

inline constexpr int kFeatures = int{kGreyFeatures} + int{kProjectionFeatures};

/// A block's own pixels, in grey levels.
enum BlockLevel : std::uint8_t { kMean, kDeviation, kDarkest, kLightest, kLevels };

/// Of kGroup blocks in a row.
struct alignas(64) GroupFeatures {
  float levels[kLevels][kGroup];
  float grey[kGreyFeatures][kGroup];
  float projection[kOrientations][kProjectionFeatures][kGroup];
};

/// The difference between ridge and valley, in grey levels, that gives `strength`.
float amplitude_of(float strength);

class FeatureReader {
 public:
  static constexpr int kAcross = 16;  ///< Points of a projection, a pixel apart.
  static constexpr int kAlong = 8;    ///< Pixels summed into each, two apart.

  FeatureReader(GreyView print, const Grid& grid);

  /// Of the blocks from index `first` on.
  void read(int first, GroupFeatures& features) const;

  /// BlockPixels::offset of all that is read.
  struct Offsets {
    int around[2 * kBlock][2 * kBlock];  ///< By row and column, from -4.
    int rays[kOrientations][kAcross][kAlong];
  };

 private:
  BlockPixels pixels_;
  Offsets offsets_;
};

}  // namespace ridgeq::segment
