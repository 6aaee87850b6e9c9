#pragma once

#include <array>
#include <cstdint>

namespace ridgeq {

/// What tells whose finger a file named FINGER_CAPTURE.ext shows. Where the caller does not say, it is `names`, unless
/// one file name occurs in two folders.
enum class Subjects : std::uint8_t {
  names,   ///< FINGER alone, as in day1/ann-index_1.png and day2/ann-index_2.png.
  folders  ///< The folder too, as in ann/index_1.png and bob/index_1.png.
};

constexpr auto names_of(Subjects) { return std::array{"names", "folders"}; }

}  // namespace ridgeq
