// From blocks to pixels.

#include "core/image/resize.hpp"
#include "core/segment/segment.hpp"

namespace ridgeq::segment {
namespace {

/// A very sure block would otherwise push the outline into its neighbours.
float limited(float sureness) { return std::min(std::max(sureness, -4.0F), 4.0F); }

/// Sets `pixels` to `level` where `sureness`, interpolated between the blocks' centres, is positive.
void paint(const Box& covered, const FloatPlane& sureness, std::uint8_t level, GreyPlane& pixels) {
  for_each_enlarged_row(map_pixels(limited, sureness), kBlock, [&](int y, const float* values) {
    if (y >= covered.height) return;
    std::uint8_t* row = &pixels(covered.x, covered.y + y);
    for (int x = 0, width = covered.width; x < width; ++x) row[x] = values[x] > 0 ? level : row[x];
  });
}

FloatPlane foreground_of(const Segmentation& blocks) {
  return map_pixels([](float finger, float readable) { return std::min(finger, readable); }, blocks.finger,
                    blocks.readable);
}

}  // namespace

GreyPlane Segmentation::mask() const {
  GreyPlane mask(size, 0);
  paint(covered, foreground_of(*this), 255, mask);
  return mask;
}

GreyPlane Segmentation::regions() const {
  GreyPlane regions(size, static_cast<std::uint8_t>(Region::background));
  paint(covered, residue, static_cast<std::uint8_t>(Region::residue), regions);
  paint(covered, finger, static_cast<std::uint8_t>(Region::unrecoverable), regions);
  paint(covered, foreground_of(*this), static_cast<std::uint8_t>(Region::foreground), regions);
  return regions;
}

Plane<Region> Segmentation::regions_at(const Affine& to_pixels, Size grid) const {
  const Affine to_blocks = to_print().inverse() * to_pixels;
  const FloatPlane touched = map_pixels(limited, finger), left = map_pixels(limited, residue),
                   clear = map_pixels(limited, foreground_of(*this));
  Plane<Region> regions(grid);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const auto holds = [at = to_blocks(position(x, y))](const FloatPlane& sureness) {
        return interpolated(sureness, at) > 0;
      };
      regions(x, y) = holds(touched) ? (holds(clear) ? Region::foreground : Region::unrecoverable)
                                     : (holds(left) ? Region::residue : Region::background);
    }
  }
  return regions;
}

}  // namespace ridgeq::segment
