#pragma once

#include <optional>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq::measures::qmf {

inline constexpr int kPatchSize = 17;

struct Patch {
  int x = 0;  ///< Of the top left pixel.
  int y = 0;
  double rms = 0;  ///< Of its grey values around their mean.
};

/// A print, and those of its patches that show a finger. Every feature of the picture is taken over them alone, so
/// that it does not depend on how much empty sensor lies around.
class InkedRegion {
 public:
  /// So many pixels may be read beyond each side, where the edge repeats, and a vector more to the right.
  static constexpr int kBorder = 8;

  /// `print` must not be empty.
  explicit InkedRegion(GreyView print);

  [[nodiscard]] GreyView pixels() const { return pixels_; }
  View<const float> greys();

  /// In raster order.
  [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }

  /// The same pixels, with neighbours in a row joined.
  [[nodiscard]] const std::vector<Box>& runs() const { return runs_; }

  [[nodiscard]] bool contains(int x, int y) const {
    return grid_((x - left_ + kPatchSize) / kPatchSize, (y - top_ + kPatchSize) / kPatchSize) != 0;
  }

  [[nodiscard]] double mean_grey() const { return mean_grey_; }
  [[nodiscard]] double mean_rms() const { return mean_rms_; }

 private:
  Plane<std::uint8_t> bordered_;
  GreyView pixels_;
  std::optional<Plane<float>> greys_;
  int left_;
  int top_;
  Plane<std::uint8_t> grid_;  ///< 1 for each of the patches, with a ring of 0 around.
  std::vector<Patch> patches_;
  std::vector<Box> runs_;
  double mean_grey_ = 0;
  double mean_rms_ = 0;
};

}  // namespace ridgeq::measures::qmf
