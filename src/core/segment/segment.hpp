#pragma once

#include <cstdint>

#include "core/image/plane.hpp"
#include "ridgeq/segmenter.hpp"

namespace ridgeq::segment {

/// The side of a block, in pixels at 500 ppi.
inline constexpr int kBlock = 8;

enum class Region : std::uint8_t {
  background,
  residue,        ///< Ridges that an earlier finger left.
  unrecoverable,  ///< The finger, where its ridges cannot be read.
  foreground
};

/// What a print's blocks show. The blocks cover the print without its white frame; each plane has a value for each.
struct Segmentation {
  Size size;    ///< Of the print.
  Box covered;  ///< The print's pixels that lie in a block.

  FloatPlane response;     ///< From 0 to 1: the smoothed response to the best orientation.
  FloatPlane orientation;  ///< Of the ridges, from 0 to pi, from +x towards +y, which points down.
  FloatPlane grey;         ///< The mean grey level.
  FloatPlane amplitude;    ///< From ridge to valley, in grey levels.

  // Each is positive where it holds, and the more so the surer.
  FloatPlane finger;    ///< The finger touches here.
  FloatPlane readable;  ///< If it does, its ridges can be recovered.
  FloatPlane residue;   ///< If it does not, an earlier finger's ridges show.

  // From about 0 to 1, within the finger. The paper's method leaves them empty.
  FloatPlane clarity;  ///< The estimated correlation of the picture with the skin's true ridges.
  FloatPlane dryness;
  FloatPlane wetness;

  [[nodiscard]] Region region(int x, int y) const {
    if (finger(x, y) > 0) return readable(x, y) > 0 ? Region::foreground : Region::unrecoverable;
    return residue(x, y) > 0 ? Region::residue : Region::background;
  }

  /// Of one of the planes; 0 where there is no finger.
  [[nodiscard]] double mean_in_finger(const FloatPlane& values) const {
    double sum = 0, count = 0;
    for_each_pixel([&](float odds, float value) { sum += odds > 0 ? value : 0, count += odds > 0 ? 1 : 0; }, finger,
                   values);
    return sum / std::max(count, 1.0);
  }

  /// From blocks to the print's pixels.
  [[nodiscard]] Affine to_print() const {
    return Affine{position(covered.x, covered.y)} * Affine::rescaling(kBlock, kBlock);
  }

  /// What regions() has at the points of a grid that lies within `covered`.
  [[nodiscard]] Plane<Region> regions_at(const Affine& to_pixels, Size grid) const;

  /// 255 in the foreground and 0 elsewhere, with a smooth outline, for each pixel of the print.
  [[nodiscard]] GreyPlane mask() const;

  /// The Region of each pixel of the print.
  [[nodiscard]] GreyPlane regions() const;
};

/// From a block before the first pixel that is not white to a block after the last. Empty for a white print.
Box marked_box(GreyView print);

/// Segments a print at 500 ppi, with dark ridges, of any size. A white one has no blocks.
Segmentation segment_print(GreyView print, SegmentMethod method = SegmentMethod::context,
                           const Segmenter& segmenter = Segmenter::built_in());

}  // namespace ridgeq::segment
