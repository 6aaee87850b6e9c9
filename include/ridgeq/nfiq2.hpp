#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/image.hpp"
#include "ridgeq/model.hpp"

/// What NIST's NFIQ 2 gives, to the last digit, refusals included.
namespace ridgeq::nfiq2 {

inline constexpr std::size_t kMeasures = 69;
inline constexpr std::size_t kFeedbackValues = 4;
inline constexpr std::size_t kTimes = 11;

/// NFIQ 2's column names for the arrays of Result.
RIDGEQ_API std::string_view measure_name(std::size_t measure);
RIDGEQ_API std::string_view feedback_name(std::size_t value);

struct Result {
  std::optional<int> score;
  std::string error;  ///< NFIQ 2's words for why there is no score; then nothing below is set.
  std::array<double, kMeasures> measures{};
  std::array<double, kFeedbackValues> feedback{};
  std::array<double, kTimes> milliseconds{};  ///< Of each group of measures, and of the whole.
};

/// A measure on the scale of 0 to 100 of ISO/IEC 39794 quality blocks. The counts of histograms have none.
RIDGEQ_API std::optional<int> quality_block_value(std::size_t measure, double value);

/// Immutable, so threads may share it.
class RIDGEQ_API Scorer {
 public:
  /// Throws Error unless the model takes only ISO measures, of one edition.
  explicit Scorer(const Model& model);

  [[nodiscard]] const std::string& edition() const { return model_.measures().front().edition; }

  /// Of a grey print at 500 ppi, as stored.
  [[nodiscard]] Result score(const ImageView& print) const;

 private:
  Model model_;
  std::vector<std::size_t> inputs_;
};

/// A grey print brought from `ppi` to 500 with NFIQ 2's filters. Throws Error if that would be unreasonably large.
RIDGEQ_API Image resample(const ImageView& print, int ppi);

/// The model that was embedded at build time, or else NIST's, from where NIST's tool looks for it.
/// `program` is the running program's argv[0].
RIDGEQ_API Model find_model(const std::string& program, std::string_view edition = {});

/// NIST's command line.
struct Options {
  std::vector<std::string> paths;  ///< Files and folders.
  std::vector<std::string> lists;  ///< -f
  std::string output;              ///< -o; empty for standard output.
  bool feedback = false;           ///< -a
  bool measures = false;           ///< -v
  bool times = false;              ///< -q
  bool quality_blocks = false;     ///< -b
  bool force = false;              ///< -F
  bool recursive = false;          ///< -r
  bool debug = false;              ///< -d
  int threads = 1;                 ///< -j

  /// Asks the user for consent to convert an image. Without it, the answer is no.
  std::function<bool(std::string_view question)> ask;
  /// Told of a list or folder that cannot be read. May be empty.
  std::function<void(std::string_view problem)> warn;
};

struct Summary {
  std::size_t scored = 0;
  std::size_t failed = 0;
};

/// Writes a row for each image, in the order of the input. Throws Error for options or an output that cannot be used.
RIDGEQ_API Summary run(const Model& model, const Options& options);

}  // namespace ridgeq::nfiq2
