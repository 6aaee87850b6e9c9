#pragma once

#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq::contact {

/// Pixels at 500 ppi to a side of the cells in which slaps are analysed.
inline constexpr int kCell = 8;

/// A piece of skin: a fingertip, a lower joint, or both. Lengths are in cells.
struct SkinPatch {
  std::vector<Vector> cells;
  Vector centre;
  float radius = 0;        ///< Of the largest disc that fits in.
  bool is_curved = false;  ///< Its ridges are clear, and turn as those of a fingertip do. A lower joint's run one way.
};

/// Where a scan at 500 ppi has ridges.
class SkinMap {
 public:
  explicit SkinMap(GreyView scan);  ///< It borrows the pixels.

  [[nodiscard]] const GreyPlane& energy() const { return energy_; }  ///< Of each cell's ridges.
  [[nodiscard]] int paper() const { return paper_; }                 ///< The background's grey level.

  /// The areas with over `faintest` of the strongest ridges' energy, parted where they narrow. Writing is left out.
  [[nodiscard]] std::vector<SkinPatch> patches(double faintest) const;

 private:
  GreyView scan_;
  GreyPlane half_;
  GreyPlane energy_;
  GreyPlane dense_energy_;  ///< Without that of lone lines.
  GreyPlane levels_;
  int background_ = 0;
  int strongest_ = 0;
  int paper_ = 255;
};

}  // namespace ridgeq::contact
