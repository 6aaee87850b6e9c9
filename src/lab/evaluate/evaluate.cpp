#include "ridgeq/lab/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "lab/evaluate/bootstrap.hpp"
#include "lab/evaluate/correlation.hpp"
#include "lab/evaluate/det.hpp"
#include "lab/evaluate/enrolment.hpp"
#include "lab/evaluate/join.hpp"
#include "lab/evaluate/means.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

constexpr const char* kMatedScore = "mated_score";

using Rows = std::vector<std::optional<std::uint32_t>>;

void check(const Options& options) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(message);
  };
  const auto is_share = [](double value) { return value >= 0 && value <= 1; };
  require(!options.quality.empty() && !options.comparisons.empty(), "give files of quality scores and of comparisons");
  require(options.start > 0 && options.start < 1, "the starting error must lie between 0 and 1; 5 % is 0.05");
  require(options.limit > 0 && options.limit <= 1, "the discard limit must be above 0 and at most 1; 20 % is 0.2");
  require(is_share(options.wanted_error.value_or(0)) && is_share(options.wanted_discard),
          "a wanted rate must lie between 0 and 1; 2 % is 0.02");
  require(std::isfinite(options.threshold.value_or(0)), "the matcher's threshold must be a number");
  require(options.resamples >= 0, "the number of resamples cannot be negative");
}

Set describe(const Comparisons& set, const Options& options) {
  Set described;
  described.path = set.path;
  described.matcher = io::without_extension(io::file_name_of(set.path));
  described.samples = set.samples.size();
  described.fingers = set.fingers;
  described.mated = set.mated.size();
  described.non_mated = set.non_mated.size();
  if (set.non_mated.empty()) return described;

  described.det = det_of(set);
  std::vector<double> rates;
  resample_fingers(set, options, [&](const PairWeights& weights) {
    rates.push_back(equal_error_rate(set.mated, set.non_mated, weights));
  });
  described.eer = with_interval(described.det.eer, std::move(rates));
  described.random_enrolment = enrol_highest(std::vector<double>(set.samples.size()), set);
  described.ideal_enrolment = enrol_highest(hindsight(set, described.det.eer_threshold), set);
  return described;
}

/// Joins each file of comparisons with the quality tables that are meant for it, and judges their scores.
class Evaluator {
 public:
  explicit Evaluator(const Options& options) : options_(options), tables_(read_quality_tables(options)) {
    evaluation_.options = options;
    std::set<std::string> folders;
    for (const std::string& path : options.comparisons) folders.insert(folder_name_of(path));
    sources_.reserve(tables_.size());
    for (const QualityTable& table : tables_) {
      QualitySource& source =
          sources_.emplace_back(QualitySource{table, FileIndex(table), std::vector<bool>(table.files.size()), {}});
      std::ranges::copy_if(folders, std::inserter(source.sets, source.sets.end()),
                           [&](const std::string& folder) { return source.index.has_folder(folder); });
    }
  }

  void add(const std::string& path) {
    const Comparisons set = read_comparisons(path, options_.distance, options_.subjects, evaluation_.notes);
    evaluation_.sets.push_back(describe(set, options_));
    const std::size_t results_before = evaluation_.results.size();
    std::vector<Variable> variables;
    const QualitySource* stranger = nullptr;
    for (QualitySource& source : sources_) {
      if (is_for_another_set(source, folder_name_of(path))) continue;
      const Rows rows = source.index.join(set, evaluation_.notes);
      if (std::ranges::none_of(rows, &Rows::value_type::has_value)) {
        stranger = &source;
        continue;
      }
      account_for(rows, source, set);
      for (const QualityColumn& column : source.table.columns) {
        if (column.judged) judge(set, source.table, column, rows);
        if (options_.correlate) variables.push_back(variable(source.table, column, rows, variables));
      }
    }
    if (evaluation_.results.size() == results_before) refuse(set, stranger != nullptr ? *stranger : sources_[0]);
    if (options_.correlate) add_correlations(std::move(variables), set);
  }

  Evaluation finish() && {
    for (const QualitySource& source : sources_) note_unused(source);
    give_names(evaluation_);
    evaluation_.means = means_of(evaluation_, tallies_);
    return std::move(evaluation_);
  }

 private:
  struct QualitySource {
    const QualityTable& table;
    FileIndex index;
    std::vector<bool> used;
    std::set<std::string> sets;  ///< The comparisons' folders that its paths name.
  };

  /// Sets use the same file names, so where each has its own quality file, only their folders tell which is whose.
  [[nodiscard]] bool is_for_another_set(const QualitySource& source, const std::string& folder) const {
    const auto lies_there = [&](const QualitySource& some) { return folder_name_of(some.table.path) == folder; };
    if (source.sets.contains(folder) || (source.sets.empty() && lies_there(source))) return false;
    return std::ranges::any_of(sources_, [&](const QualitySource& other) {
      const bool namesake = io::file_name_of(other.table.path) == io::file_name_of(source.table.path);
      return (!source.sets.empty() && other.sets.contains(folder)) ||
             (&other != &source && namesake && lies_there(other));
    });
  }

  [[noreturn]] static void refuse(const Comparisons& set, const QualitySource& source) {
    throw Error(
        printable(fmt::format("no name in {}, such as \"{}\", has a row in {}, whose names are like \"{}\"; score "
                              "the files that were compared",
                              set.path, set.samples[0], source.table.path, source.table.files[0])));
  }

  void account_for(const Rows& rows, QualitySource& source, const Comparisons& set) {
    for (const auto row : rows) {
      if (row) source.used[*row] = true;
    }
    if (!source.sets.empty() && !source.sets.contains(folder_name_of(set.path))) {
      evaluation_.notes.push_back(
          printable(fmt::format("{} is joined with files of the set {}; check that they are the ones that it compares",
                                set.path, *source.sets.begin())));
    }
    const auto first = std::ranges::find(rows, Rows::value_type());
    if (first == rows.end()) return;
    const std::string cause = printable(fmt::format("{} has no row for {} of the {} names in {}, such as \"{}\"",
                                                    source.table.path, std::ranges::count(rows, Rows::value_type()),
                                                    rows.size(), set.path, set.samples[first - rows.begin()]));
    if (options_.missing == Missing::refuse)
      throw Error(cause + "; score them too, or give --missing worst or --missing skip");
    evaluation_.notes.push_back(
        cause + (options_.missing == Missing::skip ? "; their pairs are left out" : "; they leave first"));
  }

  void note_unused(const QualitySource& source) {
    const auto first = std::ranges::find(source.used, false);
    if (first == source.used.end()) return;
    evaluation_.notes.push_back(printable(fmt::format(
        "{} has rows that no comparison uses ({} of {}, such as \"{}\")", source.table.source(source.table.columns[0]),
        std::ranges::count(source.used, false), source.used.size(), source.table.files[first - source.used.begin()])));
  }

  void judge(const Comparisons& set, const QualityTable& table, const QualityColumn& column, const Rows& rows) {
    std::vector<double> qualities(rows.size(), options_.missing == Missing::skip ? NAN : -HUGE_VAL);
    for (std::size_t sample = 0; sample < rows.size(); ++sample) {
      if (rows[sample]) qualities[sample] = std::fmax(column.sign * column.values[*rows[sample]], -HUGE_VAL);
    }
    auto [non_matches, levels] = discard_by(qualities, set, true, options_);
    if (std::isnan(non_matches.start)) {
      throw Error(printable(fmt::format(
          "no mated pair of {} has both its names in {}; score the files that were compared", set.path, table.path)));
    }
    const std::string no_errors =
        printable(set.path) + " has no false non-match at its threshold, so there is no regret; raise --start";
    if (non_matches.start == 0 && std::ranges::count(evaluation_.notes, no_errors) == 0)
      evaluation_.notes.push_back(no_errors);

    Result& result = evaluation_.results.emplace_back();
    result.quality = table.source(column);
    result.name = table.name(column);
    result.set = evaluation_.sets.size() - 1;
    result.non_matches = std::move(non_matches);
    result.recommendation = recommend(levels, column.sign, options_);
    tallies_.push_back({std::move(levels), column.sign});
    if (set.non_mated.empty()) return;
    result.false_matches = discard_by(qualities, set, false, options_).edc;
    result.bins = quality_bins(qualities, column.sign, set);
    result.best_enrolled = enrol_highest(qualities, set);
    for (double& quality : qualities) quality = -quality;
    result.worst_enrolled = enrol_highest(qualities, set);
  }

  static Variable variable(const QualityTable& table, const QualityColumn& column, const Rows& rows,
                           const std::vector<Variable>& others) {
    Variable variable = {table.name(column), column.name, {}};
    if (std::ranges::count(others, variable.name, &Variable::name) > 0) variable.name = table.source(column);
    for (const auto row : rows) variable.values.push_back(row ? column.values[*row] : NAN);
    return variable;
  }

  void add_correlations(std::vector<Variable> variables, const Comparisons& set) {
    variables.push_back({kMatedScore, kMatedScore, mean_mated_scores(set)});
    std::vector<std::string> references = *options_.correlate;
    references.emplace_back(kMatedScore);
    std::ranges::move(correlate(variables, references, evaluation_.sets.size() - 1),
                      std::back_inserter(evaluation_.correlations));
  }

  const Options& options_;
  std::vector<QualityTable> tables_;
  std::vector<QualitySource> sources_;
  std::vector<Counted> tallies_;  ///< One for each result.
  Evaluation evaluation_;
};

}  // namespace

Evaluation run(const Options& options) {
  check(options);
  Evaluator evaluator(options);
  for (const std::string& path : options.comparisons) evaluator.add(path);
  return std::move(evaluator).finish();
}

}  // namespace ridgeq::evaluate
