#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/image.hpp"

namespace ridgeq {

inline constexpr int kPrintPpi = 500;

enum class Input : std::uint8_t { photo, print };

enum class Status : std::uint8_t { ok, no_finger, unreadable, too_large };

enum class Verdict : std::uint8_t { accept, retake };

enum class Feedback : std::uint8_t {
  blurred,
  too_dark,
  glare,
  too_far,
  cut_off,
  rolled,
  low_contrast,
  small_area,
  off_centre,
  too_dry,
  too_wet,
  residue,
  worn_ridges,
  few_minutiae,
  wrong_hand,
  wrong_count,
  nail_side
};

/// How a photo's fingertip becomes a print.
enum class Preparation : std::uint8_t {
  learned,   ///< A network reads the ridges, and the print is drawn from them.
  filtered,  ///< The photo is unrolled, and smoothed along its ridges.
  mclfiq     ///< The photo is only scaled and equalised, as in that paper.
};

/// The codes that CSV and JSON use.
RIDGEQ_API std::string_view code(Input input);
RIDGEQ_API std::string_view code(Status status);
RIDGEQ_API std::string_view code(Verdict verdict);
RIDGEQ_API std::string_view code(Feedback feedback);

/// What to tell the person, such as "Move closer."
RIDGEQ_API std::string_view advice(Feedback feedback);

struct RidgeMap;

struct Point {
  float x = 0;
  float y = 0;
};

/// The result for one finger, or on a capture without any.
struct Assessment {
  Status status = Status::ok;
  std::string message;             ///< Why there is no score or verdict, why it is 0, or why a tag was not believed.
  std::optional<int> finger;       ///< 1, 2, ... within the file.
  std::optional<int> position;     ///< The ISO finger position, where a record or the caller gives it.
  std::optional<Input> input;      ///< Empty for a file that was not read.
  std::optional<int> score;        ///< 0 to 100; higher is better.
  std::vector<Feedback> feedback;  ///< The one to fix first is in front.
  std::optional<double> ppi;       ///< The resolution that the input was taken to have at this finger.
  std::string_view ppi_source;     ///< Why, as a code. Lives as long as the program.
  std::vector<Point> outline;      ///< Of the finger, in the upright input's pixels.
  std::vector<double> measures;    ///< Only if asked for: one for each of measure_names(), NaN where it has no value.
  std::shared_ptr<const Image> print;  ///< The finger at 500 ppi, as a scanner gives it. Only if asked for.
  /// `retake` without a finger, under the threshold, or for a wrong hand, count or side of the fingers. Else empty
  /// where there is no threshold, or the model is for another input.
  std::optional<Verdict> verdict;
  std::shared_ptr<const RidgeMap> ridge_map;  ///< Only if asked for; see ridge_map.hpp.

  [[nodiscard]] bool was_read() const { return status != Status::unreadable && status != Status::too_large; }
};

}  // namespace ridgeq
