#include "lab/evaluate/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

using page::Cell;
using page::Column;
using page::Table;
using enum page::Style;

const Column kQuality = {"quality", "Quality"};
const Column kComparisons = {"comparisons", "Comparisons"};

Cell cell(const Estimate& estimate) { return {estimate.value, estimate.low, estimate.high}; }

struct Tables {
  const Evaluation& evaluation;
  Reader reader;

  [[nodiscard]] Cell label(const Set& set) const { return reader == Reader::person ? set.name : set.path; }

  void add(Table& table, const Result& result, std::vector<Cell> cells) const {
    cells.insert(cells.begin(),
                 {reader == Reader::person ? result.name : result.quality, label(evaluation.sets[result.set])});
    table.rows.push_back(std::move(cells));
  }

  [[nodiscard]] Table summary() const {
    Table table = {"summary",
                   "Summary",
                   "",
                   {kQuality,
                    kComparisons,
                    {"pauc", "Partial area", five_decimals},
                    {"regret", "Regret", three_decimals},
                    {"eer", "Equal error rate", percent}}};
    for (const Result& result : evaluation.results) {
      add(table, result,
          {result.non_matches.pauc.value, result.non_matches.regret.value, evaluation.sets[result.set].eer.value});
    }
    return table;
  }

  [[nodiscard]] Table matchers() const {
    Table table = {"matchers",
                   "Matchers",
                   "How each matcher does with nothing discarded. A curve nearer the lower left corner is better.",
                   {kComparisons,
                    {"samples", "Samples", count},
                    {"fingers", "Fingers", count},
                    {"mated", "Mated", count},
                    {"non_mated", "Non-mated", count},
                    {"eer", "Equal error rate", percent, true}}};
    for (const Set& set : evaluation.sets) {
      table.rows.push_back({label(set), set.samples, set.fingers, set.mated, set.non_mated, cell(set.eer)});
    }
    return table;
  }

  [[nodiscard]] Table discarding(Table table, Edc Result::*kind) const {
    table.columns = {kQuality,
                     kComparisons,
                     {"threshold", "Threshold", number},
                     {"start", "Starting error", percent},
                     {"pauc", "Partial area", five_decimals, true},
                     {"regret", "Regret", three_decimals, true}};
    for (const Result& result : evaluation.results) {
      const Edc& edc = result.*kind;
      if (!edc.curve.empty()) add(table, result, {edc.threshold, edc.start, cell(edc.pauc), cell(edc.regret)});
    }
    return table;
  }

  [[nodiscard]] Table non_matches() const {
    return discarding(
        {"non_matches",
         "False non-matches",
         "The errors that are left as the mated pairs of lowest quality are discarded. The partial area is "
         "that of the shaded part; as regret, 0 is a perfect predictor and 1 is chance.",
         {}},
        &Result::non_matches);
  }

  [[nodiscard]] Table false_matches() const {
    return discarding({"false_matches", "False matches", "The same for pairs of different fingers.", {}},
                      &Result::false_matches);
  }

  [[nodiscard]] Table means() const {
    Table table = {"means",
                   "Means over sets",
                   "False non-matches. A lower regret is better.",
                   {kQuality,
                    {"matcher", "Matcher"},
                    {"sets", "Sets", count},
                    {"pauc", "Partial area", five_decimals},
                    {"pauc_deviation", "Deviation", five_decimals},
                    {"regret", "Regret", three_decimals},
                    {"regret_deviation", "Deviation", three_decimals},
                    {"eer", "Equal error rate", percent},
                    {"eer_deviation", "Deviation", percent},
                    {"best_enrolled_eer", "With the best enrolled", percent}}};
    for (const Mean& mean : evaluation.means) {
      table.rows.push_back({mean.name, mean.matcher.empty() ? "all" : mean.matcher, mean.sets, mean.pauc.mean,
                            mean.pauc.deviation, mean.regret.mean, mean.regret.deviation, mean.eer.mean,
                            mean.eer.deviation, mean.best_enrolled_eer.mean});
    }
    return table;
  }

  /// People get one recommendation for all sets where there are several, and programs those for each set too.
  [[nodiscard]] Table thresholds() const {
    Table table = {"thresholds",
                   "Recommended thresholds",
                   "Accept captures with this score or a better one. A dash says that no score reaches the aim. The "
                   "rates are those of these captures, so expect them to vary on others.",
                   {kQuality,
                    kComparisons,
                    {"aim", "Aim"},
                    {"wanted", "At most", percent},
                    {"score", "Accept from", number},
                    {"captures_discarded", "Captures discarded", percent},
                    {"comparisons_discarded", "Pairs discarded", percent},
                    {"error", "False non-matches", percent}}};
    const Options& options = evaluation.options;
    const auto aims = [&](const Recommendation& recommendation) {
      const auto row = [](const char* aim, double wanted, const Cut& cut) {
        return std::vector<Cell>{aim, wanted, cut.score, cut.captures_discarded, cut.comparisons_discarded, cut.error};
      };
      return std::vector{row("error", options.wanted_error.value_or(options.start / 2), recommendation.for_error),
                         row("discard", options.wanted_discard, recommendation.for_discard)};
    };
    for (const Result& result : evaluation.results) {
      if (reader == Reader::person && std::ranges::count(evaluation.means, result.name, &Mean::name) > 0) continue;
      for (std::vector<Cell>& row : aims(result.recommendation)) add(table, result, std::move(row));
    }
    for (const Mean& mean : evaluation.means) {
      for (std::vector<Cell>& row : aims(mean.recommendation)) {
        row.insert(row.begin(), {mean.name, mean.matcher.empty() ? "all" : "all of " + mean.matcher});
        table.rows.push_back(std::move(row));
      }
    }
    return table;
  }

  [[nodiscard]] Table enrolment() const {
    Table table = {"enrolment",
                   "Equal error rate by the sample enrolled",
                   "One sample of each finger is its reference: the best or the worst by quality, a random one, or the "
                   "ideal one in hindsight. A curve nearer the upper left corner is better.",
                   {kQuality,
                    kComparisons,
                    {"best", "Best", percent},
                    {"worst", "Worst", percent},
                    {"random", "Random", percent},
                    {"ideal", "Ideal", percent}}};
    for (const Result& result : evaluation.results) {
      const Set& set = evaluation.sets[result.set];
      if (set.non_mated == 0) continue;
      add(table, result,
          {result.best_enrolled.eer, result.worst_enrolled.eer, set.random_enrolment.eer, set.ideal_enrolment.eer});
    }
    return table;
  }

  [[nodiscard]] Table bins() const {
    Table table = {"bins",
                   "Equal error rate by quality bin",
                   "The samples of each fifth, from the worst to the best, serve as references. The rate should fall.",
                   {kQuality,
                    kComparisons,
                    {"bin", "Bin", count},
                    {"worst", "From", number},
                    {"best", "To", number},
                    {"samples", "Samples", count},
                    {"eer", "Equal error rate", percent}}};
    for (const Result& result : evaluation.results) {
      for (const Bin& bin : result.bins) add(table, result, {bin.number, bin.worst, bin.best, bin.samples, bin.eer});
    }
    return table;
  }

  /// One row a measure, one column a reference.
  [[nodiscard]] Table correlations(Table table, double Correlation::*kind) const {
    table.caption =
        "Each measure and score against the references. mated_score is a sample's mean score against its mates.";
    table.columns = {kComparisons, {"measure", "Measure"}};
    for (const Correlation& correlation : evaluation.correlations) {
      if (std::ranges::count(table.columns, correlation.reference, &Column::key) > 0) continue;
      table.columns.push_back({correlation.reference, correlation.reference, three_decimals});
    }
    const Correlation* above = nullptr;
    for (const Correlation& correlation : evaluation.correlations) {
      if (above == nullptr || above->set != correlation.set || above->measure != correlation.measure) {
        table.rows.push_back({label(evaluation.sets[correlation.set]), correlation.measure});
        table.rows.back().resize(table.columns.size(), double{NAN});
      }
      const auto column = std::ranges::find(table.columns, correlation.reference, &Column::key);
      table.rows.back()[column - table.columns.begin()] = correlation.*kind;
      above = &correlation;
    }
    return table;
  }

  [[nodiscard]] Table pearson() const {
    return correlations({"pearson", "Pearson correlation", "", {}}, &Correlation::pearson);
  }
  [[nodiscard]] Table spearman() const {
    return correlations({"spearman", "Spearman correlation", "", {}}, &Correlation::spearman);
  }

  [[nodiscard]] Table edc_curves() const {
    Table table = {"edc_curves",
                   "Error versus discard",
                   "",
                   {kQuality,
                    kComparisons,
                    {"errors", "Errors"},
                    {"discarded", "Discarded", percent},
                    {"error", "Error", percent}}};
    for (const Result& result : evaluation.results) {
      for (const auto [x, y] : result.non_matches.curve) add(table, result, {"non_matches", x, y});
      for (const auto [x, y] : result.false_matches.curve) add(table, result, {"false_matches", x, y});
    }
    return table;
  }

  [[nodiscard]] Table det_curves() const {
    Table table = {"det_curves",
                   "Detection error trade-off",
                   "",
                   {kQuality,
                    kComparisons,
                    {"enrolled", "Enrolled"},
                    {"fmr", "False matches", percent},
                    {"fnmr", "False non-matches", percent}}};
    for (const Set& set : evaluation.sets) {
      for (const auto& [enrolled, det] :
           {std::pair("all", &set.det), {"random", &set.random_enrolment}, {"ideal", &set.ideal_enrolment}}) {
        for (const auto [x, y] : det->curve) table.rows.push_back({"", label(set), enrolled, x, y});
      }
    }
    for (const Result& result : evaluation.results) {
      for (const auto [x, y] : result.best_enrolled.curve) add(table, result, {"best", x, y});
      for (const auto [x, y] : result.worst_enrolled.curve) add(table, result, {"worst", x, y});
    }
    return table;
  }
};

const std::vector<std::pair<std::string, Table (Tables::*)() const>> kTables = {
    {"summary", &Tables::summary},
    {"matchers", &Tables::matchers},
    {"non_matches", &Tables::non_matches},
    {"false_matches", &Tables::false_matches},
    {"means", &Tables::means},
    {"thresholds", &Tables::thresholds},
    {"enrolment", &Tables::enrolment},
    {"bins", &Tables::bins},
    {"pearson", &Tables::pearson},
    {"spearman", &Tables::spearman},
    {"edc_curves", &Tables::edc_curves},
    {"det_curves", &Tables::det_curves}};

}  // namespace

const std::vector<std::string>& table_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const auto& [name, make] : kTables) all.push_back(name);
    return all;
  }();
  return names;
}

Table table_of(const Evaluation& evaluation, const std::string& name, Reader reader) {
  for (const auto& [known, make] : kTables) {
    if (known == name) return (Tables{evaluation, reader}.*make)();
  }
  throw Error(fmt::format("there is no table \"{}\"; choose from {}", printable(name), fmt::join(table_names(), ", ")));
}

std::string to_text(const Evaluation& evaluation, const std::vector<std::string>& tables) {
  const std::vector<std::string> main = {"matchers",   "non_matches", "false_matches", "means",
                                         "thresholds", "pearson",     "spearman"};
  std::vector<std::string> texts;
  for (const std::string& name : tables.empty() ? main : tables) {
    const Table table = table_of(evaluation, name, Reader::person);
    if (!tables.empty() || !table.rows.empty()) texts.push_back(as_text(table));
  }
  return fmt::to_string(fmt::join(texts, "\n"));
}

std::string to_csv(const Evaluation& evaluation, const std::string& table) {
  return as_csv(table_of(evaluation, table, Reader::program));
}

std::string to_json(const Evaluation& evaluation) {
  std::vector<Table> tables;
  for (const std::string& name : table_names()) tables.push_back(table_of(evaluation, name, Reader::program));
  return as_json(tables, evaluation.notes);
}

}  // namespace ridgeq::evaluate
