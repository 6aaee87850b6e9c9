#pragma once

// The stages of NFIQ 2's minutiae extractor, in order; extract.cpp chains them. Every result is an exact integer, so
// all processors agree. Stages after the first work at 333 ppi, on pixels or on cells of 4 by 4 pixels.

#include <cstdint>
#include <span>
#include <vector>

#include "core/image/plane.hpp"
#include "nfiq2/minutiae/extract.hpp"
#include "nfiq2/minutiae/raster.hpp"

namespace ridgeq::minutiae {

constexpr int kCell = 4;
constexpr int kSmallestSide = 196;  ///< Of the print. The kernels count on rows of at least two vectors.

using Cells = Plane<std::int32_t>;

/// A vector for each cell, whose angle is twice that of the ridge normal.
struct CellVectors {
  Cells u;
  Cells v;
};

/// A ridge normal of length about 127, or zero in the background.
struct Normal {
  std::int8_t cosine = 0;
  std::int8_t sine = 0;
};

/// In a phase image, 127 means no data; every other value is a multiple of 16.
constexpr std::uint8_t kNoPhase = 127;

/// Row y of a phase image describes row y + 4 of the enhanced image.
constexpr int kPhaseShift = 4;

struct Candidate {
  int x = 0;  ///< In the phase image.
  int y = 0;
  int normal = 0;  ///< Of the ridges around it, 0 to 127 in 1/256 of a turn.

  bool operator==(const Candidate&) const = default;
};

/// A candidate that looks like a minutia.
struct Detection {
  int x = 0;  ///< In the phase image.
  int y = 0;
  int angle = 0;  ///< In 1/256 of a turn, clockwise from straight up as displayed.
  int strength = 0;
  Type type = Type::other;

  bool operator==(const Detection&) const = default;
};

/// The print at two thirds of its size. A small one is first padded with white, and up to five columns and rows are
/// dropped, to leave whole cells.
Raster reduced_image(GreyView print);

/// The strength and direction of the ridges in each cell.
CellVectors ridge_energy(const Raster& image);

/// 1 in the cells that hold fingerprint, else 0.
Cells foreground_mask(const CellVectors& energy);

/// The image with the dominant ridge pattern of each block strengthened, and its contrast stretched.
Raster enhanced_image(const Raster& image);

/// A smooth field of ridge normals.
Plane<Normal> orientation_field(const CellVectors& energy, const Cells& mask);

/// The cosine of the local ridge phase, in 16 levels.
Raster phase_image(const Raster& enhanced, const Plane<Normal>& orientation);

/// The points where the ridges are not locally parallel, in row-major order.
std::vector<Candidate> candidates(const Raster& phase);

/// The candidates that match a minutia template with at least this strength. NFIQ 2 asks for 80.
std::vector<Detection> detections(const Raster& phase, std::span<const Candidate> candidates, int least_strength = 80);

/// The direction of the ridge or valley that leaves the minutia, or its own angle where none can be followed.
int refined_angle(const Raster& phase, const Detection& detection);

/// Whether the phase image has data all around the point.
inline bool is_interior(const Raster& phase, int x, int y) {
  return x >= 1 && x <= phase.width() - 2 && y >= 1 && y <= phase.height() - 2 && phase(x - 1, y - 1) != kNoPhase &&
         phase(x + 1, y - 1) != kNoPhase && phase(x - 1, y + 1) != kNoPhase && phase(x + 1, y + 1) != kNoPhase;
}

}  // namespace ridgeq::minutiae
