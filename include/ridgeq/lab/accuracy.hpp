#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ridgeq/export.h"

namespace ridgeq::evaluate {

/// Files join by their names, without folder and extension.
struct TruthOptions {
  /// A folder that `ridgeq synth` wrote; or a table of true minutiae; or a folder of true masks.
  std::string truth;
  std::vector<std::string> minutiae;  ///< Tables with `file`, `x`, `y` and perhaps `angle`, in 1/256 of a turn.
  std::vector<std::string> masks;     ///< Folders of images, with the foreground in white.
  double distance = 12;               ///< In pixels, within which a minutia counts as found.
  double angle = 45;                  ///< The same in degrees, where both tables have angles.
};

struct ImageErrors {
  std::string image;  ///< Its name, without folder and extension.
  std::size_t true_minutiae = 0;
  std::size_t lost = 0;
  std::size_t spurious = 0;

  [[nodiscard]] double error_index() const {
    return static_cast<double>(lost + spurious) / static_cast<double>(true_minutiae);
  }
};

/// Each true minutia pairs with one found at most, the closest first.
struct MinutiaeErrors {
  std::string table;
  std::size_t images = 0;
  std::size_t true_minutiae = 0;
  std::size_t lost = 0;
  std::size_t spurious = 0;
  double error_index = 0;  ///< The mean over the images of (lost + spurious) / true, as Zhu et al. (2006) give it.
  std::vector<ImageErrors> each{};
};

/// In pixels, over all the images.
struct MaskErrors {
  std::string folder;
  std::size_t images = 0;
  std::size_t pixels = 0;
  std::size_t finger = 0;
  std::size_t finger_kept = 0;
  std::size_t other_kept = 0;  ///< Outside the finger.
  std::size_t residue = 0;     ///< 0 where the truth does not tell.
  std::size_t residue_kept = 0;
};

struct Accuracy {
  std::vector<MinutiaeErrors> minutiae;
  std::vector<MaskErrors> masks;
  std::vector<std::string> notes;
  std::vector<std::string> inputs;  ///< Every file that was read.
};

/// Throws Error with the cause where the files cannot be read or joined.
RIDGEQ_API Accuracy against_truth(const TruthOptions& options);

// Text and JSON give the error index of each image, as the paper's table does, and then the means.
RIDGEQ_API std::string to_text(const Accuracy& accuracy);
/// The means, or else each image's. Throws Error if it has both kinds of errors.
RIDGEQ_API std::string to_csv(const Accuracy& accuracy, bool per_image = false);
RIDGEQ_API std::string to_json(const Accuracy& accuracy);

}  // namespace ridgeq::evaluate
