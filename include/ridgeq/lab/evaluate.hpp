#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/lab/subjects.hpp"

namespace ridgeq::evaluate {

// Rates are shares from 0 to 1. NaN stands for a figure that the data do not give.

/// What becomes of a name that is compared but has no row in a quality table.
enum class Missing : std::uint8_t { refuse, worst, skip };

constexpr auto names_of(Missing) { return std::array{"refuse", "worst", "skip"}; }

struct Options {
  std::vector<std::string> quality;          ///< CSV with `file` and `score`, or NFIQ 2's.
  std::vector<std::string> comparisons;      ///< CSV with `probe`, `reference`, `score`, and perhaps `mated`.
  double start = 0.05;                       ///< The error with nothing discarded, which sets the matcher's threshold.
  double limit = 0.2;                        ///< The share discarded up to which the area counts.
  std::optional<double> threshold;           ///< The matcher's threshold, in place of `start`.
  std::optional<bool> distance;              ///< Lower comparison scores are closer. Empty: told from each file.
  std::vector<std::string> columns;          ///< Columns to judge beside a table's score, such as single measures.
  std::vector<std::string> lower_is_better;  ///< Quality files, models or columns. A column `nfiq1` always is.
  Missing missing = Missing::refuse;
  std::optional<double> wanted_error;  ///< False non-match rate to recommend a score for. Empty: half of `start`.
  double wanted_discard = 0.1;         ///< Share of captures to recommend a score for.
  std::optional<std::vector<std::string>> correlate;  ///< Reference columns, beside the mean mated score.
  int resamples = 1000;                               ///< For the intervals; fewer are drawn of large sets.
  std::uint64_t seed = 1;
  std::optional<Subjects> subjects;  ///< For comparisons without `mated`.
};

/// A figure with its 95 % confidence interval, from resampling fingers.
struct Estimate {
  double value = NAN;
  double low = NAN;
  double high = NAN;
};

struct DetPoint {
  double false_match_rate = 0;
  double false_non_match_rate = 0;
};

/// How a matcher does on some comparisons.
struct Det {
  double eer = NAN;
  double eer_threshold = NAN;   ///< Of distances, negated.
  std::vector<DetPoint> curve;  ///< Thinned to what a plot can show.
};

/// One file of comparisons: one matcher on one set.
struct Set {
  std::string path;
  std::string name;     ///< Short, for people.
  std::string matcher;  ///< The file's name without its extension.
  std::size_t samples = 0;
  std::size_t fingers = 0;
  std::size_t mated = 0;
  std::size_t non_mated = 0;
  Estimate eer;
  Det det;
  Det random_enrolment;  ///< What enrolling any one sample of each finger gives on average.
  Det ideal_enrolment;   ///< With each finger's sample picked in hindsight.
};

struct DiscardPoint {
  double discarded = 0;
  double error = 0;
};

/// Error versus discard, for false non-matches or for false matches.
struct Edc {
  double threshold = NAN;           ///< The matcher's.
  double start = NAN;               ///< The error that it really gives with nothing discarded.
  Estimate pauc;                    ///< The plain area up to Options::limit.
  Estimate regret;                  ///< The area rescaled: 0 is a perfect predictor, 1 is chance.
  std::vector<DiscardPoint> curve;  ///< Steps, thinned to what a plot can show.
};

/// What follows from accepting only captures that score `score` or better.
struct Cut {
  double score = NAN;
  double captures_discarded = NAN;
  double comparisons_discarded = NAN;
  double error = NAN;  ///< False non-match rate.
};

struct Recommendation {
  Cut for_error;    ///< The mildest that reaches Options::wanted_error.
  Cut for_discard;  ///< The strictest within Options::wanted_discard.
};

/// Samples of like quality, and the equal error rate when they are the references.
struct Bin {
  int number = 0;  ///< 1 is the worst.
  double worst = NAN;
  double best = NAN;
  std::size_t samples = 0;
  double eer = NAN;
};

/// One quality score on one set.
struct Result {
  std::string quality;  ///< The table's path, and `:MODEL` or `:COLUMN` where it has several.
  std::string name;     ///< Short, for people, and the same for the same score on another set.
  std::size_t set = 0;  ///< In Evaluation::sets.
  Edc non_matches;
  Edc false_matches;
  Recommendation recommendation;
  Det best_enrolled;
  Det worst_enrolled;
  std::vector<Bin> bins;
};

struct Spread {
  double mean = NAN;
  double deviation = NAN;
};

/// One quality score over several sets.
struct Mean {
  std::string name;
  std::string matcher;  ///< Empty for all of them.
  std::size_t sets = 0;
  Spread pauc;
  Spread regret;
  Spread eer;
  Spread best_enrolled_eer;
  Recommendation recommendation;  ///< One score for all of these sets.
};

struct Correlation {
  std::size_t set = 0;
  std::string measure;
  std::string reference;
  std::size_t samples = 0;
  double pearson = NAN;
  double spearman = NAN;
};

struct Evaluation {
  Options options;
  std::vector<Set> sets;
  std::vector<Result> results;
  std::vector<Mean> means;
  std::vector<Correlation> correlations;
  std::vector<std::string> notes;  ///< What the user should know of the input.
};

/// Judges each quality score by how well it predicts the errors in each file of comparisons. Throws Error with the
/// cause where the files cannot be read or joined.
RIDGEQ_API Evaluation run(const Options& options);

/// The names of the tables that to_text and to_csv take.
RIDGEQ_API const std::vector<std::string>& table_names();

RIDGEQ_API std::string to_text(const Evaluation& evaluation,
                               const std::vector<std::string>& tables = {});  ///< Empty: the main.
RIDGEQ_API std::string to_csv(const Evaluation& evaluation, const std::string& table = "summary");
RIDGEQ_API std::string to_json(const Evaluation& evaluation);
RIDGEQ_API std::string to_html(const Evaluation& evaluation);

struct SvgFile {
  std::string name;  ///< Safe as a file's name, and unlike the others.
  std::string svg;
};

/// Every plot; first that of the mean regrets.
RIDGEQ_API std::vector<SvgFile> to_svg(const Evaluation& evaluation);

/// Writes plots into `folder`. Throws Error, before it writes any, rather than replace a file that is no earlier plot.
RIDGEQ_API void write_plots(const std::vector<SvgFile>& plots, const std::filesystem::path& folder,
                            bool overwrite = false);

}  // namespace ridgeq::evaluate
