#include "ridgeq/lab/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "batch/batch.hpp"
#include "core/model/model_file.hpp"
#include "io/table.hpp"
#include "io/text.hpp"
#include "lab/report/thumbnail.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::report {
namespace {

constexpr std::string_view kSlashes = "/\\";

/// A path up to its last slash, or up to the one that ends `depth` folders.
std::string_view folder_of(std::string_view path, std::size_t depth) {
  std::size_t length = 0;
  for (; depth > 0 && path.find_first_of(kSlashes, length) != std::string_view::npos; --depth) {
    length = path.find_first_of(kSlashes, length) + 1;
  }
  return path.substr(0, length);
}

class Collector {
 public:
  explicit Collector(const Options& options) {
    if (options.min_score && (*options.min_score < 0 || *options.min_score > 100))
      throw Error("the lowest good score must be from 0 to 100");
    if (options.listed > kMaxListed)
      throw Error(fmt::format("a report lists at most {} captures; ask for fewer", kMaxListed));
    summary_.options = options;
  }

  /// `threshold` is the model's for this kind of input, if it is known.
  void add(const std::string& path, Assessment assessment, bool starts_a_file, std::optional<int> threshold) {
    if (assessment.score) judge(assessment, threshold);
    summary_.files += starts_a_file ? 1 : 0;
    summary_.all.add(assessment);
    summary_.folders[std::string(folder_of(path, depth_))].add(assessment);
    while (summary_.folders.size() > kMaxFolders) merge_deepest_folders();

    std::vector<Listed>& list = assessment.score ? summary_.worst : summary_.unscored;
    const auto place =
        std::ranges::upper_bound(list, assessment.score, {}, [](const Listed& one) { return one.assessment.score; });
    if (static_cast<std::size_t>(place - list.begin()) == summary_.options.listed) return;
    list.insert(place, {path, std::move(assessment), {}});
    if (list.size() > summary_.options.listed) list.pop_back();
  }

  Summary finish(std::string model) && {
    if (summary_.files == 0)
      throw Error("there is no capture to report on; give images (-r looks in sub-folders) or a table with rows");
    summary_.model = std::move(model);
    for (std::vector<Listed>* list : {&summary_.worst, &summary_.unscored}) {
      for (Listed& listed : *list) {
        if (summary_.options.thumbnails) listed.thumbnail = thumbnail_of(listed);
        listed.assessment.print = {};
      }
    }
    return std::move(summary_);
  }

 private:
  void judge(Assessment& finger, std::optional<int> threshold) {
    if (summary_.options.min_score) {
      threshold = summary_.options.min_score;
      finger.verdict.reset();
    }
    const Verdict by_threshold = finger.score < threshold ? Verdict::retake : Verdict::accept;
    if (threshold && !finger.verdict) finger.verdict = by_threshold;
    OfInput& kind = summary_.inputs.try_emplace(finger.input, OfInput{{}, threshold}).first->second;
    kind.tally.add(finger);
    if (finger.verdict != by_threshold) kind.threshold.reset();
  }

  void merge_deepest_folders() {
    std::size_t deepest = 0;
    for (const auto& [folder, tally] : summary_.folders) {
      deepest = std::max<std::size_t>(deepest, std::ranges::count(folder, '/') + std::ranges::count(folder, '\\'));
    }
    depth_ = deepest - 1;
    std::map<std::string, Tally> merged;
    for (const auto& [folder, tally] : summary_.folders) merged[std::string(folder_of(folder, depth_))].add(tally);
    summary_.folders = std::move(merged);
    summary_.folders_merged = true;
  }

  Summary summary_;
  std::size_t depth_ = SIZE_MAX;
};

/// The value of an enumeration, up to `last`, that has the code `text`.
template <typename Choice>
Choice decoded(std::string_view text, Choice last, const io::TableReader& table) {
  const std::string wanted = lower_case(text);
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    if (code(static_cast<Choice>(value)) == wanted) return static_cast<Choice>(value);
  }
  table.fail(
      fmt::format("\"{}\" is not a code that ridgeq score writes; correct it, or empty the cell", printable(text)));
}

std::optional<int> threshold_of(const Model& model, std::optional<Input> input) {
  return input ? model.threshold(*input) : std::nullopt;
}

/// The rows of `ridgeq score`, or of NFIQ 2, as assessments.
class ScoreRows {
 public:
  explicit ScoreRows(const std::string& path) : table_(path, {io::kFileColumn, kScore}) {}

  bool next() { return table_.next(); }
  [[nodiscard]] std::string_view file() const { return table_.text(file_); }
  [[nodiscard]] std::string_view model() const { return text(model_); }
  [[noreturn]] void fail(std::string_view cause) const { table_.fail(cause); }

  Assessment assessment() {
    Assessment row;
    // ISO's records have 254 and 255 where there is no quality.
    if (const double score = table_.number(score_).value_or(0); score != 254 && score != 255)
      row.score = whole_number(score_);
    if (!text(input_).empty()) row.input = decoded(text(input_), Input::print, table_);
    if (!text(verdict_).empty()) row.verdict = decoded(text(verdict_), Verdict::retake, table_);
    row.finger = finger_ ? whole_number(*finger_) : std::nullopt;
    row.message = text(message_) == "NA" ? "" : text(message_);
    if (!row.score)
      row.status = text(status_).empty() ? Status::no_finger : decoded(text(status_), Status::too_large, table_);
    if (!text(feedback_).empty()) {
      std::istringstream codes{std::string(text(feedback_))};
      for (std::string one; std::getline(codes >> std::ws, one, ';');)
        row.feedback.push_back(decoded(one, Feedback::residue, table_));
    }
    return row;
  }

 private:
  static inline const io::ColumnNames kScore = {"score", "QualityScore"};

  [[nodiscard]] std::string_view text(std::optional<std::size_t> column) const {
    return column ? table_.text(*column) : "";
  }

  std::optional<int> whole_number(std::size_t column) {
    const std::optional<double> value = table_.number(column);
    if (!value) return std::nullopt;
    if (*value < 0 || *value > 100 || *value != std::floor(*value)) {
      fail(fmt::format("the {} must be a whole number from 0 to 100", printable(table_.header()[column])));
    }
    return static_cast<int>(*value);
  }

  io::TableReader table_;
  std::size_t file_ = table_.column(io::kFileColumn);
  std::size_t score_ = table_.column(kScore);
  std::optional<std::size_t> finger_ = table_.find({"finger"});
  std::optional<std::size_t> model_ = table_.find({"model"});
  std::optional<std::size_t> input_ = table_.find({"input"});
  std::optional<std::size_t> verdict_ = table_.find({"verdict"});
  std::optional<std::size_t> status_ = table_.find({"status"});
  std::optional<std::size_t> feedback_ = table_.find({"feedback"});
  std::optional<std::size_t> message_ = table_.find({"message", "OptionalError"});
};

}  // namespace

Summary of_files(BatchOptions batch, const Model& model, const Options& options) {
  Collector collector(options);
  batch.assess.keep_print = options.thumbnails;
  const auto job = [&](const Capture& capture, int) {
    std::vector<Assessment> fingers = assess(capture, model, batch.assess);
    for (Assessment& finger : fingers) {
      if (finger.print) finger.print = small_print(*finger.print);
    }
    return fingers;
  };
  batch::run_capture_batch(batch, job, [&](const std::string& path, const std::vector<Assessment>& assessments) {
    for (const Assessment& row : assessments)
      collector.add(path, row, &row == assessments.data(), threshold_of(model, row.input));
  });
  return std::move(collector).finish(model.name());
}

Summary of_scores(const std::vector<std::string>& tables, const Options& options) {
  Collector collector(options);
  const Model shipped = Model::built_in();
  std::string model;
  for (const std::string& table : tables) {
    for (ScoreRows rows(table); rows.next();) {
      if (model.empty()) model = rows.model();
      if (!rows.model().empty() && rows.model() != model)
        rows.fail("a report is on one model's scores, and this is a second one; make one report for each");
      Assessment assessment = rows.assessment();
      const bool starts_a_file = assessment.finger.value_or(1) == 1;
      std::optional<int> threshold;
      // Release 0.1.0 gave no verdicts, and had another scale for photos.
      if (model == shipped.name() && assessment.input)
        threshold =
            assessment.verdict ? shipped.threshold(*assessment.input) : model::first_threshold(*assessment.input);
      collector.add(std::string(rows.file()), std::move(assessment), starts_a_file, threshold);
    }
  }
  return std::move(collector).finish(model);
}

}  // namespace ridgeq::report
