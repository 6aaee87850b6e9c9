#include "lab/experiment/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/files.hpp"
#include "lab/evaluate/means.hpp"
#include "lab/evaluate/statistics.hpp"
#include "lab/page/html.hpp"

namespace ridgeq::experiment {
namespace {

using evaluate::Evaluation;
using evaluate::Result;
using enum page::Style;

constexpr double kPapersScale = 10;  // Its tables give ten times the area.

const std::map<std::string, std::string> kTitles = {{"photos", "Real photos"},
                                                    {"degraded", "Real photos with simulated degradations"},
                                                    {"synthetic", "Unseen synthetic fingers"},
                                                    {"prints", "Scanner prints"}};

/// One model with one matcher, or with all where that is empty. A single set has an interval, and several a deviation.
std::vector<page::Cell> row_of(const Evaluation& evaluation, const std::string& matcher, const std::string& model) {
  std::vector<double> areas, regrets, rates;
  evaluate::Estimate regret;
  for (const Result& result : evaluation.results) {
    const evaluate::Set& set = evaluation.sets[result.set];
    if (result.name != model || (!matcher.empty() && set.matcher != matcher)) continue;
    regret = result.non_matches.regret;
    regrets.push_back(regret.value);
    // An area of 0 for want of errors says nothing of the model.
    areas.push_back(std::isnan(regret.value) ? NAN : kPapersScale * result.non_matches.pauc.value);
    rates.push_back(set.eer.value);
  }
  const evaluate::Spread spread = evaluate::spread_of(regrets);
  if (regrets.size() > 1) regret = {spread.mean};
  return {matcher.empty() ? "all" : matcher,
          model,
          std::ranges::count_if(regrets, [](double r) { return !std::isnan(r); }),
          evaluate::spread_of(rates).mean,
          evaluate::spread_of(areas).mean,
          {regret.value, regret.low, regret.high},
          spread.deviation};
}

page::Table table_of(const Group& group) {
  page::Table table = {group.name,
                       kTitles.at(group.name),
                       "Error versus discard for false non-matches. Lower is better.",
                       {{"matcher", "Matcher"},
                        {"model", "Model"},
                        {"sets", "Sets", count},
                        {"eer", "Equal error rate", percent},
                        {"pauc_times_10", "Partial area × 10", three_decimals},
                        {"regret", "Regret", three_decimals, true},
                        {"regret_deviation", "Deviation", three_decimals}}};
  std::vector<std::string> matchers;
  for (const evaluate::Set& set : group.evaluation.sets) {
    if (std::ranges::count(matchers, set.matcher) == 0) matchers.push_back(set.matcher);
  }
  if (matchers.size() > 1) matchers.emplace_back();
  for (const std::string& matcher : matchers) {
    for (const std::string& model : quality_names(group.evaluation))
      table.rows.push_back(row_of(group.evaluation, matcher, model));
  }
  return table;
}

}  // namespace

std::string to_text(const Summary& summary) {
  std::vector<std::string> texts;
  for (const Group& group : summary.groups) texts.push_back(as_text(table_of(group)));
  return fmt::to_string(fmt::join(texts, "\n"));
}

void write_summary(const Summary& summary, const std::filesystem::path& folder) {
  page::Page index("The MCLFIQ experiment", "How well each model predicts a matcher's errors, on each kind of data.");
  index.add_notes(summary.notes);
  page::Table all;
  for (const Group& group : summary.groups) {
    write_file(folder / (group.name + ".html"), to_html(group.evaluation));
    page::Table table = table_of(group);
    index.add_table(table, fmt::format(R"(<p><a href="{}.html">Every curve and table</a></p>)", group.name) +
                               page::wide(to_svg(group.evaluation).front().svg));
    all.columns = table.columns;
    all.columns.insert(all.columns.begin(), {"group", "Group"});
    for (std::vector<page::Cell>& row : table.rows) {
      row.insert(row.begin(), group.name);
      all.rows.push_back(std::move(row));
    }
  }
  write_file(folder / "summary.csv", as_csv(all));
  write_file(folder / "index.html", index.html());
}

}  // namespace ridgeq::experiment
