#pragma once

#include "core/model/sample.hpp"
#include "nfiq2/minutiae/extract.hpp"

namespace ridgeq::measures::iso {

/// The largest print that the ISO measures and the extractor are defined for.
inline constexpr int kMaxWidth = 800;
inline constexpr int kMaxHeight = 1000;

/// The part of a sample's print that NFIQ 2 measures, for Sample::shared.
struct Crop {
  /// The print without its white frame; where that is larger than 800 by 1000, the window with the most ridges.
  explicit Crop(const Sample& sample);
  Crop(const Sample& sample, const Box& box) : box(box), pixels(sample.print().crop(box)) {}

  [[nodiscard]] bool is_blank() const { return box.width < 2 || box.height < 2; }

  /// In the crop's coordinates.
  [[nodiscard]] std::vector<minutiae::Minutia> minutiae(minutiae::Detail detail) const {
    return is_blank() ? std::vector<minutiae::Minutia>() : minutiae::extract(pixels, detail);
  }

  Box box;
  GreyView pixels;
};

}  // namespace ridgeq::measures::iso
