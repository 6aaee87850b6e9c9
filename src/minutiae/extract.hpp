#pragma once

#include <cstdint>
#include <vector>

#include "image/plane.hpp"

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
/// with white, and minutiae may lie in that padding. Empty where there are fewer than six.
std::vector<Minutia> extract(GreyView print, Detail detail = Detail::full);

}  // namespace ridgeq::minutiae
