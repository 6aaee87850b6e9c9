#include "lab/page/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/sample_name.hpp"
#include "lab/page/plot.hpp"
#include "ridgeq/lab/report.hpp"

namespace ridgeq::report {
namespace {

using page::Page;
using page::share;
using page::Table;
using page::wide;
using enum page::Style;

constexpr std::size_t kPlottedFolders = 25;
constexpr int kScoresInABar = 2;
constexpr int kGoodColour = 0;
constexpr int kPoorColour = 1;

std::string counted(std::size_t number) { return shown(static_cast<double>(number), count); }

std::string in_words(auto choice) {
  std::string words(code(choice));
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string causes_of(const Assessment& assessment) {
  std::vector<std::string> words;
  for (const Feedback cause : assessment.feedback) words.push_back(in_words(cause));
  return fmt::to_string(fmt::join(words, ", "));
}

/// The threshold behind every verdict, if there is just one.
std::optional<int> common_threshold(const Summary& summary) {
  std::set<std::optional<int>> thresholds;
  for (const auto& [input, kind] : summary.inputs) {
    if (kind.tally.judged > 0) thresholds.insert(kind.threshold);
  }
  return thresholds.size() == 1 ? *thresholds.begin() : std::nullopt;
}

std::string histogram(const std::string& title, const OfInput& kind) {
  const Tally& all = kind.tally;
  const int threshold = kind.threshold.value_or(0);
  page::Series poor = {fmt::format("below {}", threshold), {}, page::PlotMark::bars, kPoorColour};
  page::Series good = {
      kind.threshold ? fmt::format("{} or more", threshold) : "fingers", {}, page::PlotMark::bars, kGoodColour};
  // Bars are laid out from the threshold, so that none lies on both sides of it.
  for (int from = -(threshold % kScoresInABar); from <= 100 + kScoresInABar; from += kScoresInABar) {
    const std::size_t fingers = all.below(std::min(from + kScoresInABar, 101)) - all.below(std::clamp(from, 0, 101));
    if (from <= threshold) poor.points.push_back({static_cast<double>(from), share(fingers, all.scored())});
    if (from >= threshold) good.points.push_back({static_cast<double>(from), share(fingers, all.scored())});
  }
  return wide(as_svg(page::Plot{title,
                                {"Score", page::Scale::number, 0, 101},
                                {"Share of fingers", page::Scale::percent},
                                kind.threshold ? std::vector{poor, good} : std::vector{good},
                                0,
                                page::kWideWidth,
                                280}));
}

void add_scores(Page& page, const Summary& summary) {
  const Tally& all = summary.all;
  if (all.scored() == 0) return;
  std::string plots;
  for (const auto& [input, kind] : summary.inputs) {
    const bool needs_title = summary.inputs.size() > 1 && input;
    plots += histogram(!needs_title ? "" : input == Input::photo ? "Photos" : "Prints", kind);
  }

  Table table = {"scores",
                 "Scores",
                 "From 0 to 100. A higher score predicts fewer failed matches.",
                 {{"below", "Score below"}},
                 {{"Fingers"}, {"Share"}}};
  for (int score = 10; score < 100; score += 10) {
    table.columns.push_back({fmt::to_string(score), fmt::to_string(score)});
    table.rows[0].emplace_back(counted(all.below(score)));
    table.rows[1].emplace_back(shown(share(all.below(score), all.scored()), percent));
  }
  page.add_table(table, plots);
}

void add_causes(Page& page, const Tally& all) {
  std::vector<std::pair<Feedback, std::size_t>> causes(all.causes.begin(), all.causes.end());
  std::ranges::stable_sort(causes, std::greater(), &std::pair<Feedback, std::size_t>::second);
  Table table = {"causes",
                 "Causes",
                 "What to fix, the most frequent first. A finger may have several causes.",
                 {{"cause", "Cause"},
                  {"fingers", "Fingers", count},
                  {"share", "Share", percent},
                  {"first", "As the first to fix", count},
                  {"advice", "Advice"}}};
  std::vector<page::Bar> bars;
  for (const auto& [cause, fingers] : causes) {
    const double of_all = share(fingers, all.scored() + all.without_score());
    const std::size_t first = all.first_causes.contains(cause) ? all.first_causes.at(cause) : 0;
    table.rows.push_back({in_words(cause), fingers, of_all, first, std::string(advice(cause))});
    bars.push_back({in_words(cause), 0, of_all, shown(of_all, percent)});
  }
  page.add_table(table, wide(as_svg("Causes by frequency", {"Share of fingers", page::Scale::percent}, bars)));
}

/// The length of the folders that all of the summary's lie in, short of any one's whole name.
std::size_t common_folder_length(const Summary& summary) {
  const std::string &first = summary.folders.begin()->first, &last = summary.folders.rbegin()->first;
  const std::size_t same = std::ranges::mismatch(first, last).in1 - first.begin();
  const std::string_view common = std::string_view(first).substr(
      0, summary.folders.size() > 1 && same == first.size() && same > 0 ? same - 1 : same);
  return common.size() - io::file_name_of(common).size();
}

void add_folders(Page& page, const Summary& summary) {
  if (summary.folders.size() < 2) return;
  std::vector<std::pair<std::string, const Tally*>> folders;
  for (const std::size_t common = common_folder_length(summary); const auto& [path, tally] : summary.folders) {
    folders.emplace_back(path.empty() ? "." : path.substr(common, std::max<std::size_t>(path.size() - common - 1, 1)),
                         &tally);
  }
  std::ranges::stable_sort(folders, {}, [](const auto& folder) { return std::fmax(folder.second->mean(), -1); });

  const std::optional<int> threshold = common_threshold(summary);
  Table table = {
      "folders",
      "Folders",
      "The lowest mean score first. A box holds the middle half of the scores, its mark is the median, and the "
      "line runs from 5% to 95%.",
      {{"folder", "Folder"},
       {"fingers", "Fingers", count},
       {"mean", "Mean", one_decimal},
       {"median", "Median", number},
       {"poor", threshold ? fmt::format("Below {}", *threshold) : "To retake", percent},
       {"unscored", "Without a score", count},
       {"cause", "Commonest cause"}}};
  std::vector<page::Bar> boxes;
  for (const auto& [name, tally] : folders) {
    const auto cause = std::ranges::max_element(tally->causes, {}, [](const auto& counted) { return counted.second; });
    table.rows.push_back({name, tally->scored(), tally->mean(), tally->quantile(0.5),
                          share(tally->retakes, tally->judged), tally->without_score(),
                          cause == tally->causes.end() ? "" : in_words(cause->first)});
    if (tally->scored() == 0 || boxes.size() == kPlottedFolders) continue;
    boxes.push_back({name,
                     tally->quantile(0.25),
                     tally->quantile(0.75),
                     "mean " + shown(tally->mean(), one_decimal),
                     {tally->quantile(0.05), tally->quantile(0.95), tally->quantile(0.5)}});
  }
  if (folders.size() > kPlottedFolders) table.caption += fmt::format(" The plot shows the first {}.", kPlottedFolders);
  page.add_table(table, wide(as_svg("Scores by folder", {"Score", page::Scale::number, 0, 100}, boxes)));
}

std::string gallery(const std::vector<Listed>& list) {
  std::string figures;
  for (const auto& [path, assessment, thumbnail] : list) {
    if (thumbnail.empty()) continue;
    figures += fmt::format(R"(<figure><img alt="{}" src="{}"><figcaption><b>{}</b> {}<br>{}</figcaption></figure>)"
                           "\n",
                           page::escaped(path), page::jpeg_url(thumbnail),
                           assessment.score ? fmt::to_string(*assessment.score) : in_words(assessment.status),
                           causes_of(assessment), page::escaped(io::file_name_of(path)));
  }
  return figures.empty() ? "" : R"(<div class="captures">)" + figures + "</div>\n";
}

void add_worst(Page& page, const std::vector<Listed>& worst) {
  Table table = {"worst",
                 "Worst captures",
                 "The fingers to capture again first.",
                 {{"file", "File"},
                  {"finger", "Finger", number},
                  {"score", "Score", number},
                  {"causes", "Causes"},
                  {"advice", "Advice"}}};
  for (const auto& [path, assessment, thumbnail] : worst) {
    table.rows.push_back(
        {path, assessment.finger.value_or(1), *assessment.score, causes_of(assessment),
         assessment.feedback.empty() ? assessment.message : std::string(advice(assessment.feedback[0]))});
  }
  page.add_table(table, gallery(worst));
}

void add_unscored(Page& page, const Summary& summary) {
  std::vector<std::string> counts;
  for (const auto& [status, files] : summary.all.unscored) counts.push_back(in_words(status) + ": " + counted(files));
  Table table = {"unscored",
                 "Without a score",
                 fmt::format("In all, {}.", fmt::join(counts, "; ")),
                 {{"file", "File"}, {"status", "Status"}, {"message", "Reason"}}};
  if (summary.unscored.size() < summary.all.without_score())
    table.caption += fmt::format(" The first {} follow.", summary.unscored.size());
  for (const auto& [path, assessment, thumbnail] : summary.unscored)
    table.rows.push_back({path, in_words(assessment.status), assessment.message});
  page.add_table(table, gallery(summary.unscored));
}

}  // namespace

std::string to_html(const Summary& summary) {
  const Tally& all = summary.all;
  const std::string place =
      summary.folders.empty() ? "" : summary.folders.begin()->first.substr(0, common_folder_length(summary));
  Page page(summary.options.title, fmt::format("{} file{}{}{}.", counted(summary.files), summary.files == 1 ? "" : "s",
                                               place.empty() ? "" : " in " + place,
                                               summary.model.empty() ? "" : ", scored by the model " + summary.model));
  const std::optional<int> threshold = common_threshold(summary);
  page.add_headlines(
      {{counted(all.scored()), "fingers scored"},
       {shown(all.quantile(0.5), number), "median score"},
       {shown(all.mean(), one_decimal), "mean score"},
       {shown(share(all.retakes, all.judged), percent), threshold ? fmt::format("below {}", *threshold) : "to retake"},
       {counted(all.without_score()), "without a score"}});
  std::vector<std::string> notes;
  if (all.judged < all.scored()) {
    notes.push_back(
        fmt::format("{} of the scores have no verdict, since no threshold is known for their model and kind of input. "
                    "Give --min-score to judge them.",
                    counted(all.scored() - all.judged)));
  }
  if (summary.options.thumbnails)
    notes.emplace_back("This page holds pictures of fingerprints, which are personal data. Share it with care.");
  if (summary.folders_merged)
    notes.push_back(fmt::format("There are more than {} folders, so the deepest count with those above them.",
                                counted(kMaxFolders)));
  page.add_notes(notes);
  add_scores(page, summary);
  add_causes(page, all);
  add_folders(page, summary);
  add_worst(page, summary.worst);
  add_unscored(page, summary);
  return page.html();
}

}  // namespace ridgeq::report
