#pragma once

#include "core/contact/patches.hpp"

namespace ridgeq::contact {

/// Of the strongest ridges' energy, for SkinMap::patches.
inline constexpr double kUsualFaintest = 0.16;
/// A dry finger shows only at a lower level, and two that are joined by a smear part at a higher one.
inline constexpr std::array kOtherFaintest{kUsualFaintest / 2.5, kUsualFaintest * 2};

/// One finger's patches: its tip, and any joints below that.
struct FingerColumn {
  std::vector<Vector> cells;
  float place = 0;  ///< From left to right across the hand.
  Vector lowest;    ///< The centre of its last patch.
  float radius = 0;
  Vector axis;
  std::vector<Vector> tip;
  bool is_under_another = false;

  [[nodiscard]] double area() const { return static_cast<double>(tip.size()); }
};

/// The `most` largest fingers, the largest first. All that lies in line is one finger, unless `in_rows`.
std::vector<FingerColumn> find_columns(const SkinMap& skin, double faintest, std::size_t most, bool in_rows = false);

}  // namespace ridgeq::contact
