#pragma once

#include <array>
#include <cstdint>

#include "nfiq2/measures/patch.hpp"

namespace ridgeq::measures::iso {

/// The widths of a patch's alternating ridges and valleys, from the left. The last, which the edge cuts, is left out.
struct Stripes {
  std::array<int, kPatchColumns> widths;
  int count = 0;
  bool starts_with_ridge = false;

  [[nodiscard]] bool is_ridge(int stripe) const { return (stripe % 2 == 0) == starts_with_ridge; }
};

/// A column is a ridge if its mean lies below the least-squares line through all the columns' means.
struct RidgeColumns {
  explicit RidgeColumns(const TurnedBlock& patch);

  [[nodiscard]] bool is_ridge(int column) const { return (ridges >> column & 1) != 0; }

  /// Of the first `columns` columns.
  [[nodiscard]] Stripes stripes(int columns) const;

  std::array<double, kPatchColumns> line;
  std::uint32_t ridges = 0;
};

}  // namespace ridgeq::measures::iso
