#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/progress.hpp"

namespace ridgeq::synth {

enum class Kind : std::uint8_t { photo, print };
enum class Pattern : std::uint8_t { arch, tented_arch, left_loop, right_loop, whorl };
enum class Sensor : std::uint8_t { optical, capacitive, thermal, ink };
enum class Light : std::uint8_t { flash, ambient };
enum class Framing : std::uint8_t {
  wide,      ///< The finger in its surroundings.
  fingertip  ///< Little more than the fingertip, which is several times as fast.
};

/// The names of an enumeration's values, in order, as the command line and the tables spell them.
constexpr auto names_of(Kind) { return std::array{"photo", "print"}; }
constexpr auto names_of(Pattern) { return std::array{"arch", "tented_arch", "left_loop", "right_loop", "whorl"}; }
constexpr auto names_of(Sensor) { return std::array{"optical", "capacitive", "thermal", "ink"}; }
constexpr auto names_of(Light) { return std::array{"flash", "ambient"}; }
constexpr auto names_of(Framing) { return std::array{"wide", "fingertip"}; }

template <typename Choice>
constexpr const char* name_of(Choice choice) {
  return names_of(choice).at(static_cast<std::size_t>(choice));
}

/// Both ends included.
struct Range {
  int low = 0;
  int high = 100;
};

/// What is left empty is drawn at random.
struct Options {
  std::filesystem::path out;  ///< A folder, which is made if it is missing.
  Kind kind = Kind::photo;
  int fingers = 10;
  int captures = 4;  ///< Of each finger.
  std::uint64_t seed = 1;
  Range quality;                      ///< Each capture draws its own, which drives every cause.
  std::map<std::string, int> causes;  ///< From 0 to 100, by name, in place of what the quality gives.
  std::optional<Pattern> pattern;
  Range skin_tone;  ///< From the palest to the darkest. Each finger draws its own.
  std::optional<Light> light;
  Framing framing = Framing::wide;
  std::optional<Sensor> sensor;
  int threads = 0;  ///< 0 is every core. The output does not depend on it.
  Progress progress;
  bool overwrite = false;  ///< Lets it replace files that it did not write.
};

struct Summary {
  std::size_t samples = 0;
  std::filesystem::path table;  ///< The CSV with a row for each sample.
};

/// One way in which a capture can be poor.
struct Cause {
  std::string_view name;
  std::string_view meaning;
};

RIDGEQ_API std::vector<Cause> causes_of(Kind kind);

/// Writes samples named FINGER_CAPTURE, and their ground truth in the subfolder `truth`. They replace those of an
/// earlier run. Throws Error for options out of range, and rather than overwrite any other file.
RIDGEQ_API Summary generate(const Options& options);

}  // namespace ridgeq::synth
