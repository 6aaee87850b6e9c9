#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "ridgeq/export.h"
#include "ridgeq/progress.hpp"

namespace ridgeq::scene {

enum class Shot : std::uint8_t {
  four_fingers,  ///< A close-up of four fingers, mostly closed.
  one_finger,    ///< A finger or a thumb, at any distance.
  crop,          ///< A fingertip that fills the picture.
  some_fingers,  ///< Up to four fingers, or two thumbs.
  hand,
  no_finger,  ///< A backdrop, a fist, a palm, or a covered lens.
  nails,      ///< Fingers, or a whole hand, from the back.
};

/// In order, as the command line and the table spell them.
constexpr auto names_of(Shot) {
  return std::array{"four_fingers", "one_finger", "crop", "some_fingers", "hand", "no_finger", "nails"};
}

struct Options {
  std::filesystem::path out;  ///< A folder, which is made if it is missing.
  int scenes = 10;
  std::uint64_t seed = 1;
  std::optional<Shot> shot;  ///< Drawn at random if empty.
  int width = 1080;
  int height = 1920;
  bool careful = false;  ///< Only sharp, well exposed photos in colour.
  int threads = 0;       ///< 0 is every core. The output does not depend on it.
  Progress progress;
};

/// Writes photos of whole hands in their surroundings, and their ground truth in the subfolder `truth`. Returns the
/// path of the table of fingertips. Throws Error for options out of range, and rather than overwrite a file.
RIDGEQ_API std::filesystem::path generate(const Options& options);

}  // namespace ridgeq::scene
