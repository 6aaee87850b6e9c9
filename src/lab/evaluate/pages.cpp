#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "lab/evaluate/means.hpp"
#include "lab/evaluate/tables.hpp"
#include "lab/page/html.hpp"
#include "lab/page/plot.hpp"

namespace ridgeq::evaluate {
namespace {

using page::Plot;
using page::PlotMark;
using page::Scale;
using page::Series;

constexpr double kShownBeyondLimit = 2.5;
constexpr std::size_t kSetsInOneDetPlot = 9;
constexpr std::size_t kLongestFileName = 80;

/// Plots under the key of the table that they belong to.
using Plots = std::map<std::string, std::vector<Plot>>;

/// One set's results, each with the colour of its quality.
using Coloured = std::vector<std::pair<const Result*, int>>;

/// The lowest power of ten that a rate of so many pairs can reach.
double lowest_rate(std::size_t pairs) {
  return std::clamp(std::pow(10, -std::floor(std::log10(static_cast<double>(pairs)))), 1e-5, 1e-2);
}

Plot discard_plot(const Set& set, const Coloured& results, Edc Result::*kind, const char* error, double limit) {
  const double shown = std::min(1.0, kShownBeyondLimit * limit);
  Plot plot = {set.name, {"Comparisons discarded", Scale::percent, 0, shown}, {error, Scale::percent}, {}, limit};
  for (const auto& [result, colour] : results) {
    Series series = {result->name, {}, PlotMark::steps, colour};
    for (const auto [x, y] : (result->*kind).curve) series.points.push_back({x, y});
    if (!series.points.empty()) series.points.push_back({1, series.points.back().y});
    plot.series.push_back(std::move(series));
  }
  const double start = (results[0].first->*kind).start;
  if (std::isnan(start)) return plot;
  plot.series.push_back({"chance, perfect", {{0, start}, {shown, start}}, PlotMark::line, Series::kGuide});
  Series perfect = {"", {}, PlotMark::line, Series::kGuide};
  for (int step = 0; step <= 20 && start < 1; ++step) {
    const double discarded = std::min(start, shown) * step / 20;
    perfect.points.push_back({discarded, (start - discarded) / (1 - discarded)});
  }
  plot.series.push_back(std::move(perfect));
  return plot;
}

Plot enrolment_plot(const Set& set, const Coloured& results) {
  Plot plot = {set.name,
               {"False match rate", Scale::normal_deviate, lowest_rate(set.non_mated), 0.5},
               {"True match rate", Scale::percent, 0, 1}};
  double lowest = 0.9;
  const auto add = [&](const std::string& name, const Det& det, int colour, bool faint) {
    Series& series = plot.series.emplace_back(Series{name, {}, faint ? PlotMark::dotted : PlotMark::line, colour});
    double at_the_left = 0;
    for (const auto [x, y] : det.curve) {
      if (x <= plot.x.low) at_the_left = 1 - y;
      if (x <= plot.x.low) series.points.clear();
      series.points.push_back({x, 1 - y});
      if (x > plot.x.high) break;
    }
    lowest = std::min(lowest, at_the_left);
  };
  for (const auto& [result, colour] : results) {
    add(result->name + " best", result->best_enrolled, colour, false);
    add("worst", result->worst_enrolled, colour, true);
  }
  add("random", set.random_enrolment, Series::kGuide, true);
  add("ideal", set.ideal_enrolment, Series::kGuide, false);
  plot.y.low = std::floor(lowest * 10) / 10;
  return plot;
}

Plot bin_plot(const Set& set, const Coloured& results) {
  Plot plot = {
      set.name, {"Quality bin, from worst to best", Scale::number, 0.5, 5.5}, {"Equal error rate", Scale::percent}};
  for (const auto& [result, colour] : results) {
    Series& series = plot.series.emplace_back(Series{result->name, {}, PlotMark::dots, colour});
    for (const Bin& bin : result->bins) {
      if (!std::isnan(bin.eer)) series.points.push_back({static_cast<double>(bin.number), bin.eer});
    }
  }
  return plot;
}

/// All sets in one plot or, where they are many, those of each matcher.
std::vector<Plot> det_plots(const std::vector<Set>& sets) {
  std::vector<Plot> plots;
  const bool by_matcher =
      sets.size() > kSetsInOneDetPlot && std::ranges::count(sets, sets[0].matcher, &Set::matcher) > 1;
  for (const Set& set : sets) {
    if (set.det.curve.empty()) continue;
    const std::string title = by_matcher ? set.matcher : "Detection error trade-off";
    auto plot = std::ranges::find(plots, title, &Plot::title);
    if (plot == plots.end()) {
      plot = plots.insert(plot, {title,
                                 {"False match rate", Scale::normal_deviate, 0.01, 0.8},
                                 {"False non-match rate", Scale::normal_deviate, 0.01, 0.8}});
    }
    plot->x.low = std::min(plot->x.low, lowest_rate(set.non_mated));
    plot->y.low = std::min(plot->y.low, lowest_rate(set.mated));
    Series series = {set.name, {}, PlotMark::line, static_cast<int>(plot->series.size())};
    for (const auto [x, y] : set.det.curve) {
      if (x == 0) series.points.clear();
      series.points.push_back({x, y});
      if (y == 0 || x > plot->x.high) break;
    }
    plot->series.push_back(std::move(series));
  }
  return plots;
}

Plots plots_of(const Evaluation& evaluation) {
  Plots plots = {{"matchers", det_plots(evaluation.sets)}};
  const std::vector<std::string> names = quality_names(evaluation);
  const double limit = evaluation.options.limit;
  for (std::size_t index = 0; index < evaluation.sets.size(); ++index) {
    const Set& set = evaluation.sets[index];
    Coloured results;
    for (const Result& result : evaluation.results) {
      if (result.set == index) results.emplace_back(&result, std::ranges::find(names, result.name) - names.begin());
    }
    plots["non_matches"].push_back(discard_plot(set, results, &Result::non_matches, "False non-match rate", limit));
    if (set.non_mated == 0) continue;
    plots["false_matches"].push_back(discard_plot(set, results, &Result::false_matches, "False match rate", limit));
    plots["enrolment"].push_back(enrolment_plot(set, results));
    plots["bins"].push_back(bin_plot(set, results));
  }
  return plots;
}

/// Each quality's regret over all its sets, the best first.
std::vector<page::Bar> ranking(const Evaluation& evaluation) {
  std::vector<page::Bar> bars;
  for (const std::string& name : quality_names(evaluation)) {
    double regret = std::ranges::find(evaluation.results, name, &Result::name)->non_matches.regret.value;
    for (const Mean& mean : evaluation.means) {
      if (mean.name == name && mean.matcher.empty()) regret = mean.regret.mean;
    }
    if (!std::isnan(regret)) bars.push_back({name, 0, regret, shown(regret, page::Style::three_decimals)});
  }
  std::ranges::stable_sort(bars, {}, &page::Bar::to);
  return bars;
}

std::string ranking_plot(const std::vector<page::Bar>& bars) {
  return as_svg("Mean regret", {"Mean regret: 0 is a perfect predictor, 1 is chance"}, bars);
}

}  // namespace

std::string to_html(const Evaluation& evaluation) {
  const Options& options = evaluation.options;
  page::Page page(
      "How well quality predicts matching errors",
      fmt::format("{}; areas up to {:g}% discarded. Brackets give 95% confidence intervals from resampling fingers.",
                  options.threshold ? fmt::format("The matchers' threshold is {:g}", *options.threshold)
                                    : fmt::format("The starting error is {:g}%", 100 * options.start),
                  100 * options.limit));
  double comparisons = 0;
  for (const Set& set : evaluation.sets) comparisons += static_cast<double>(set.mated + set.non_mated);
  const std::vector<page::Bar> bars = ranking(evaluation);
  std::vector<page::Headline> headlines = {{fmt::to_string(quality_names(evaluation).size()), "quality scores"},
                                           {fmt::to_string(evaluation.sets.size()), "sets of comparisons"},
                                           {shown(comparisons, page::Style::count), "comparisons"}};
  if (!bars.empty())
    headlines.push_back({bars[0].label, (bars.size() > 1 ? "lowest regret: " : "regret of ") + bars[0].name});
  page.add_headlines(headlines);
  page.add_notes(evaluation.notes);
  page.add_table(table_of(evaluation, "means", Reader::person), page::wide(ranking_plot(bars)));

  Plots plots = plots_of(evaluation);
  for (const char* name :
       {"non_matches", "thresholds", "matchers", "false_matches", "enrolment", "bins", "pearson", "spearman"}) {
    page.add_table(table_of(evaluation, name, Reader::person), page::grid(plots[name]));
  }
  return page.html();
}

std::vector<SvgFile> to_svg(const Evaluation& evaluation) {
  std::vector<SvgFile> files = {{"regret.svg", ranking_plot(ranking(evaluation))}};
  for (const auto& [kind, plots] : plots_of(evaluation)) {
    for (int number = 1; const Plot& plot : plots) {
      std::string title = plot.title.substr(0, kLongestFileName);
      std::ranges::replace_if(
          title, [](unsigned char letter) { return letter > 127 || std::isalnum(letter) == 0; }, '-');
      files.push_back({fmt::format("{}-{}-{}.svg", kind == "matchers" ? "det" : kind, number++, title), as_svg(plot)});
    }
  }
  return files;
}

}  // namespace ridgeq::evaluate
