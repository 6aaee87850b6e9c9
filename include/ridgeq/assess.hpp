#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/export.h"
#include "ridgeq/image.hpp"

namespace ridgeq {

class Model;

/// `automatic` tells the hand from a photo of four or five fingers.
enum class Hand : std::uint8_t { left, right, automatic };

/// The names of an enumeration's values, in order, as every interface spells them.
constexpr auto names_of(Input) { return std::array{"photo", "print"}; }
constexpr auto names_of(Hand) { return std::array{"left", "right", "auto"}; }
constexpr auto names_of(Preparation) { return std::array{"learned", "filtered", "mclfiq"}; }

struct AssessOptions {
  std::optional<Input> input;   ///< Empty: told from the picture.
  std::optional<double> ppi;    ///< A print's resolution, whatever its file says.
  std::optional<int> position;  ///< The ISO position of a capture's finger, or 13, 14 or 15 for several.
  std::optional<Hand> hand;     ///< Gives the positions of four or five fingers in a photo.
  int raw_width = 0;            ///< The size of files of bare pixels, as in DecodeOptions.
  int raw_height = 0;
  std::int64_t max_pixels = kMaxImagePixels;  ///< A lower limit for the images of a file.
  bool measures = false;                      ///< Fill in Assessment::measures.
  bool keep_print = false;                    ///< Fill in Assessment::print.
  bool mirrored = false;                      ///< Photos are mirror images; see ImageView::mirrored.
  std::optional<int> min_score;               ///< The lowest score to accept, in place of the model's threshold.
  bool keep_ridge_map = false;                ///< Fill in Assessment::ridge_map.
  /// Of a photo's prints where there is no model. A model always gets the one that it names.
  Preparation preparation = Preparation::learned;
};

/// Throws Error for options that make no sense, as every function that takes them would.
RIDGEQ_API void check(const AssessOptions& options);

// Each of these gives one Assessment for each finger, or one that says why there is none. They may be called from
// many threads at once, and throw Error only for options that make no sense.

/// A camera frame, or any pixels in memory.
RIDGEQ_API std::vector<Assessment> assess(const ImageView& image, const Model& model,
                                          const AssessOptions& options = {});

/// A decoded image, with what its file says of resolution and position.
RIDGEQ_API std::vector<Assessment> assess(const Capture& capture, const Model& model,
                                          const AssessOptions& options = {});

/// The bytes of a file in any format that decode() reads.
RIDGEQ_API std::vector<Assessment> assess(Bytes file, const Model& model, const AssessOptions& options = {});

/// The same, but hands over each assessment before it decodes a further image, so that kept prints do not pile up.
RIDGEQ_API void assess_each(Bytes file, const Model& model, const AssessOptions& options,
                            const std::function<void(Assessment)>& take);

/// The names of Assessment::measures: the 69 of ISO/IEC 29794-4, then the model's others.
RIDGEQ_API std::vector<std::string> measure_names(const Model& model);

/// As assess() with `keep_print`, but without score, feedback or measures.
RIDGEQ_API std::vector<Assessment> prepare_prints(const ImageView& image, const AssessOptions& options = {});
RIDGEQ_API std::vector<Assessment> prepare_prints(const Capture& capture, const AssessOptions& options = {});
RIDGEQ_API std::vector<Assessment> prepare_prints(Bytes file, const AssessOptions& options = {});

}  // namespace ridgeq
