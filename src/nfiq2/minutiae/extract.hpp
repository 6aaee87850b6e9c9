#pragma once

#include <cstdint>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq::minutiae {

enum class Type : std::uint8_t { other, ending, bifurcation };

struct Minutia {
  int x = 0;
  int y = 0;
  int angle = 0;    ///< In 1/256 of a turn, anticlockwise from the +x axis as displayed.
  int quality = 0;  ///< 1 to 100.
  Type type = Type::other;

  bool operator==(const Minutia&) const = default;
};

enum class Detail : std::uint8_t {
  positions,  ///< Leaves the angles unrefined, which is all that the ISO measures need.
  full
};

/// NFIQ 2's minutiae of a 500 ppi print of at most 800 by 1000 pixels, best first. A side under 196 pixels is padded
/// with white, and minutiae may lie in that padding. Empty where there are fewer than six, or the print is larger.
/// As in NFIQ 2, only the central 384 by 600 pixels are searched, and positions are off by a few pixels.
std::vector<Minutia> extract(GreyView print, Detail detail = Detail::full);

/// The minutiae of the whole of a 500 ppi print of any size, at their true positions, best first, however many or few.
std::vector<Minutia> extract_whole(GreyView print);

}  // namespace ridgeq::minutiae
