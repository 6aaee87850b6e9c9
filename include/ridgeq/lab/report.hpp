#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ridgeq/batch.hpp"
#include "ridgeq/export.h"

namespace ridgeq::report {

inline constexpr std::size_t kMaxListed = 1000;
inline constexpr std::size_t kMaxFolders = 1000;

struct Options {
  std::string title = "Capture quality";
  std::optional<int> min_score;  ///< Fingers below it count as poor. Empty: those with the verdict `retake`.
  std::size_t listed = 24;       ///< How many of the worst fingers to name, and how many captures without a score.
  bool thumbnails = false;       ///< Put pictures of those into the page. They are personal data.
};

/// Counts over the fingers, and the captures without any, of a collection or a folder.
struct RIDGEQ_API Tally {
  std::array<std::size_t, 101> scores{};
  std::size_t judged = 0;   ///< Scored fingers that have a verdict.
  std::size_t retakes = 0;  ///< Of those.
  std::map<Status, std::size_t> unscored;
  std::map<Feedback, std::size_t> causes;
  std::map<Feedback, std::size_t> first_causes;

  void add(const Assessment& assessment);
  void add(const Tally& other);

  [[nodiscard]] std::size_t below(int score) const;
  [[nodiscard]] std::size_t scored() const { return below(101); }
  [[nodiscard]] std::size_t without_score() const;
  [[nodiscard]] std::size_t unread() const;           ///< Those without a score that were not even read.
  [[nodiscard]] double mean() const;                  ///< NaN without scores.
  [[nodiscard]] double quantile(double share) const;  ///< The lowest score that this share does not exceed, or NaN.
};

/// The scored fingers of one kind of input, whose scores have a scale and a threshold of their own.
struct OfInput {
  Tally tally;
  std::optional<int> threshold;  ///< Only if it is known, and gives every verdict.
};

struct Listed {
  std::string path;
  Assessment assessment;
  std::vector<std::uint8_t> thumbnail;  ///< JPEG; only if asked for.
};

struct Summary {
  Options options;
  std::string model;
  std::size_t files = 0;
  Tally all;
  std::map<std::optional<Input>, OfInput> inputs;
  std::map<std::string, Tally> folders;  ///< Past kMaxFolders, the deepest count with those above them.
  bool folders_merged = false;
  std::vector<Listed> worst;     ///< The worst first.
  std::vector<Listed> unscored;  ///< The first ones.
};

/// Assesses a collection, in memory that does not grow with its size. Throws Error if it has no file.
RIDGEQ_API Summary of_files(BatchOptions batch, const Model& model, const Options& options = {});

/// The same from the CSV files that `ridgeq score` wrote.
RIDGEQ_API Summary of_scores(const std::vector<std::string>& tables, const Options& options = {});

/// One self-contained page.
RIDGEQ_API std::string to_html(const Summary& summary);

}  // namespace ridgeq::report
