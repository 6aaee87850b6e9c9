#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/export.h"
#include "ridgeq/lab/evaluate.hpp"
#include "ridgeq/progress.hpp"

namespace ridgeq::experiment {

/// A program that takes a folder of prints and a CSV file of pairs, and prints `probe,reference,score`.
struct Matcher {
  std::string name;
  std::string program;
};

/// A set is a folder of captures named FINGER_CAPTURE.
struct Options {
  std::filesystem::path out;        ///< A new or empty folder. It will hold the captures' prints.
  std::vector<std::string> photos;  ///< Sets of real photos.
  std::vector<std::string> prints;  ///< Sets of scanner prints, for the counter-experiment.
  std::vector<std::string> models = {"mclfiq", "sharpness", "brisque"};
  std::string nfiq2;                ///< NFIQ 2.2's model file; empty to go without it.
  std::vector<Matcher> matchers;    ///< Beside ridgeq's own.
  std::vector<std::string> scores;  ///< Matchers' finished scores, as SET/MATCHER.csv.
  int degraded_copies = 4;          ///< Of each real photo.
  int synthetic_fingers = 40;
  double start = 0.25;
  double limit = 0.2;
  std::uint64_t seed = 1;
  int threads = 0;  ///< 0 is every core.
  Progress progress;
  /// Of the photos' prints that the matchers and NFIQ 2 get. Empty: that of the first model.
  std::optional<Preparation> preparation{};
};

/// Sets of one kind, which are reported apart from the others.
struct Group {
  std::string name;  ///< `photos`, `degraded`, `synthetic` or `prints`.
  evaluate::Evaluation evaluation;
};

struct Summary {
  std::vector<Group> groups;
  std::vector<std::string> notes;
};

/// Repeats the MCLFIQ paper's experiment: scores and matches every set, and judges each model by error versus discard.
/// Writes the tables and pages into Options::out, where `index.html` sums up.
RIDGEQ_API Summary run(const Options& options);

RIDGEQ_API std::string to_text(const Summary& summary);

}  // namespace ridgeq::experiment
