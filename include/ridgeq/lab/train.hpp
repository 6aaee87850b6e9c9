#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/export.h"
#include "ridgeq/lab/subjects.hpp"
#include "ridgeq/progress.hpp"

namespace ridgeq::train {

struct Options {
  std::string model;                 ///< The recipe. Empty: as recipe_of() says.
  std::filesystem::path out;         ///< The model file to write.
  std::filesystem::path importance;  ///< If given, a CSV of each measure's importance.
  std::uint64_t seed = 1;
  std::optional<int> samples;  ///< How many synthetic samples, in place of the recipe's number.
  std::string labels;          ///< A table of the user's own files and their labels, in place of synthetic samples.
  std::string comparisons;     ///< Or a table `probe,reference,score` of the user's own captures.
  std::string
      captures;  ///< The folder that holds those, at any depth. Empty: the table's own. `default` needs no table.
  std::optional<Input> input;  ///< What those files are. Empty: told from each picture.
  int threads = 0;             ///< 0 is every core. The model does not depend on it.
  Progress progress;
  std::optional<Subjects> subjects;
  std::string version;           ///< The model's. Empty: one is made from its weights.
  std::optional<int> min_score;  ///< Its threshold, in place of the recipe's.
};

/// One line of a recipe's report.
struct Figure {
  std::string name;
  double value = 0;
  int decimals = 0;
};

struct Importance {
  std::string measure;
  double share = 0;  ///< The shares sum to 1.
};

struct Summary {
  std::vector<Figure> figures;
  std::vector<Importance> importance;  ///< The greatest first. Empty for a model that has none.
  std::vector<std::string> notes;      ///< Such as which files were left out, and why.
  std::size_t unread = 0;              ///< How many of the user's images could not be read.
  std::set<Input> inputs;              ///< The kinds of the user's own captures.
  std::string verdict;                 ///< Whether a model of the user's own captures beat the shipped one.
};

struct RecipeName {
  std::string_view model;
  std::string_view summary;
};

RIDGEQ_API std::vector<RecipeName> recipes();

/// Options::model, or else `default` for the user's captures or comparisons, or else `mclfiq`.
RIDGEQ_API std::string recipe_of(const Options& options);

/// Trains a model and writes it. Throws Error for options or samples that cannot give one.
RIDGEQ_API Summary train(const Options& options);

}  // namespace ridgeq::train
