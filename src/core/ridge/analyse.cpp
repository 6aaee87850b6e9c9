// The algorithm, from a print to its RidgeMap.

#include "core/image/best_window.hpp"
#include "core/ridge/normalisation.hpp"
#include "core/ridge/orientation.hpp"
#include "core/ridge/ridge_map.hpp"

namespace ridgeq::ridge {
namespace {

using segment::Region;

constexpr Size kLargestPrint{1200, 1500};  // In pixels. A rolled print has at most 800 by 750.
constexpr float kGradientSigma = 2;        // In pixels at 333 ppi.
constexpr int kFewestCells = 4;            // Each way.

// In cells. An unsegmented print is usually made from a photo, whose wrinkles call for a wider view.
constexpr float kOrientationSigma = 1.2F;
constexpr float kPhotoOrientationSigma = 2.0F;
// A photo's print has been smoothed along its ridges, so even its noise gives some response.
constexpr float kLeastAmplitude = 0.15F;
constexpr float kPhotoLeastAmplitude = 0.16F;

/// Whole cells over what is not white, or over the part with the most ridges where that is larger than any finger.
Box grid_over(GreyView print, Box marked) {
  if (marked.width > kLargestPrint.width || marked.height > kLargestPrint.height) {
    const Box window = best_window(print.crop(marked), kLargestPrint.width, kLargestPrint.height);
    marked = {marked.x + window.x, marked.y + window.y, window.width, window.height};
  }
  const Size cells = marked.size() / kCellSide;
  if (std::min(cells.width, cells.height) < kFewestCells) return {};
  return {marked.x, marked.y, cells.width * kCellSide, cells.height * kCellSide};
}

/// Residue is ignored, and so is what the caller masks. Poor ridges stay, since their confidence says how much they are
/// worth.
GreyPlane usable_cells(const RidgeMap& map, GreyView mask) {
  const auto use_of = [&](Region region) -> std::uint8_t {
    if (map.segmentation.finger.empty()) return kFinger;

    return region == Region::foreground ? kFinger : region == Region::residue ? kIgnored : kBeside;
  };
  GreyPlane usable = map_pixels(use_of, map.regions);
  for (int y = 0; mask.data != nullptr && y < usable.height(); ++y) {
    for (int x = 0; x < usable.width(); ++x) {
      if (mask(map.box.x + kCellSide * x + kCellSide / 2, map.box.y + kCellSide * y + kCellSide / 2) == 0)
        usable(x, y) = kIgnored;
    }
  }
  return usable;
}

}  // namespace

RidgeMap analyse(GreyView print, const AnalysisOptions& options) {
  RidgeMap map;

  // Segmentation: the finger, the background, and what an earlier finger left.
  if (options.method) map.segmentation = segment::segment_print(print, *options.method);
  map.box = grid_over(print, options.method ? map.segmentation.covered : segment::marked_box(print));
  const Size grid = map.box.size() / kCellSide;
  if (grid.area() == 0) return map;
  map.regions = options.method ? map.segmentation.regions_at(map.to_print(), grid) : Plane(grid, Region::background);

  // Normalisation: no shading, and one contrast everywhere.
  const NormalisedPrint normalised = normalise(print.crop(map.box), usable_cells(map, options.mask));
  map.contrast = normalised.typical;

  // The orientation field, from the structure tensor.
  const StructureTensor tensor = StructureTensor::of(normalised.pixels).smoothed(kGradientSigma);
  map.field = orientation_field(normalised, tensor);

  // Gabor filters give the phase, whose gradient gives the frequency and a finer orientation. The strength of their
  // response gives the confidence.
  estimate_phase_and_frequency(normalised.pixels, options.method ? kOrientationSigma : kPhotoOrientationSigma,
                               map.field);
  estimate_confidence(normalised.contrast, options.method ? kLeastAmplitude : kPhotoLeastAmplitude, map.field);
  if (!options.method) {
    map.regions = map_pixels(
        [](const RidgeCell& cell) { return cell.confidence > 0 ? Region::foreground : Region::background; }, map.field);
  }

  // The minutiae are the phase's singularities.
  map.minutiae = phase_singularities(map.field);
  map.features = block_features(normalised, tensor, map.field);
  return map;
}

}  // namespace ridgeq::ridge
