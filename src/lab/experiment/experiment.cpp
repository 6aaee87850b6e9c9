#include "ridgeq/lab/experiment.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "io/paths.hpp"
#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "lab/evaluate/join.hpp"
#include "lab/experiment/scoring.hpp"
#include "lab/experiment/summary.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/lab/match.hpp"

namespace ridgeq::experiment {
namespace {

namespace fs = std::filesystem;

constexpr int kMostCopies = 100;
constexpr int kMostFingers = 100'000;
constexpr const char* kOwnMatcher = "ridgeq";

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(printable(otherwise));
}

void check(const Options& options) {
  require(!options.out.empty() &&
              (!fs::exists(options.out) || (fs::is_directory(options.out) && fs::is_empty(options.out))),
          fmt::format("the results need a new or empty folder, and \"{}\" is not one", options.out.string()));
  require(options.degraded_copies >= 0 && options.degraded_copies <= kMostCopies,
          fmt::format("ask for 0 to {} degraded copies", kMostCopies));
  require(options.synthetic_fingers >= 0 && options.synthetic_fingers <= kMostFingers,
          fmt::format("ask for 0 to {} synthetic fingers", kMostFingers));
  require(options.start > 0 && options.start < 1 && options.limit > 0 && options.limit <= 1,
          "the starting error and the discard limit are shares; 25 % is 0.25");
  for (const Matcher& matcher : options.matchers) {
    require(!matcher.name.empty() && io::file_name_of(matcher.name) == matcher.name && matcher.name != kOwnMatcher &&
                std::ranges::count(options.matchers, matcher.name, &Matcher::name) == 1,
            fmt::format("a matcher needs a name of its own, without a slash, and \"{}\" is not one", matcher.name));
  }
}

std::vector<NamedModel> models_of(const Options& options) {
  std::vector<NamedModel> models;
  for (const std::string& name : options.models) {
    models.push_back({name, Model::open(name)});
    require(std::ranges::count(options.models, name) == 1,
            fmt::format("the model {} is named twice; name it once", name));
  }
  if (!options.nfiq2.empty()) {
    const Model model = Model::from_file(options.nfiq2);
    models.insert(models.begin() + (models.empty() ? 0 : 1), {"NFIQ " + model.measures().at(0).edition, model});
  }
  require(!models.empty(), "name at least one model");
  return models;
}

void run_program(const Matcher& matcher, std::string prints, std::string pairs, const fs::path& out) {
  OutputFile scores(out);
  std::string program = matcher.program;
  const std::array<char*, 4> arguments = {program.data(), prints.data(), pairs.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, scores.descriptor(), STDOUT_FILENO);
  pid_t child = 0;
  const int fault = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  require(fault == 0,
          fmt::format("cannot run {}: {}", program, io::cause_and_remedy({fault, std::generic_category()})));
  int status = 0;
  require(waitpid(child, &status, 0) == child && status == 0,
          fmt::format("the matcher {} failed; try it by itself: {} {} {}", matcher.name, program, prints, pairs));
  scores.commit();
}

/// Has every matcher compare the set's prints, unless its scores are given, and returns the files of comparisons.
std::vector<std::string> match_set(const ExperimentSet& set, const fs::path& folder, const Options& options) {
  match::Options own;
  own.folder = folder / "prints";
  own.pairs = folder / "pairs-to-match.csv";
  own.out = folder / fmt::format("{}.csv", kOwnMatcher);
  own.capture.input = Input::print;
  own.threads = options.threads;
  own.progress = options.progress;
  write_file(own.pairs, pairs_of(set, options.seed));
  match::compare_files(own);

  std::vector<std::string> files = {own.out};
  std::ranges::copy_if(options.scores, std::back_inserter(files),
                       [&](const std::string& path) { return evaluate::folder_name_of(path) == set.name; });
  for (const Matcher& matcher : options.matchers) {
    const auto is_its = [&](const std::string& path) {
      return io::without_extension(io::file_name_of(path)) == matcher.name;
    };
    if (std::ranges::none_of(files, is_its))
      run_program(matcher, own.folder, own.pairs, files.emplace_back(folder / (matcher.name + ".csv")));
  }
  return files;
}

}  // namespace

Summary run(const Options& options) {
  check(options);
  keep_opencv_on_this_thread();
  const std::vector<NamedModel> models = models_of(options);
  std::vector<ExperimentSet> sets = sets_of(options);
  require(!sets.empty(), "there is nothing to measure; give photos, prints or synthetic fingers");
  for (const std::string& path : options.scores) {
    require(fs::is_regular_file(path) &&
                std::ranges::count(sets, evaluate::folder_name_of(path), &ExperimentSet::name) == 1,
            fmt::format("{} must be a file in a folder with the same name as its set's", path));
  }

  Summary summary;
  if (options.nfiq2.empty()) summary.notes.emplace_back("NFIQ 2.2 is left out; give NIST's model file with --nfiq2");
  for (ExperimentSet& set : sets) {
    if (summary.groups.empty() || summary.groups.back().name != set.group) summary.groups.push_back({set.group, {}});
    evaluate::Options& tables = summary.groups.back().evaluation.options;
    const fs::path folder = options.out / set.name;
    io::make_folder(folder / "prints");
    write_file(tables.quality.emplace_back(folder / "quality-scores.csv"),
               score_set(set, models, folder / "prints", options, summary.notes));
    std::ranges::move(match_set(set, folder, options), std::back_inserter(tables.comparisons));
  }
  for (Group& group : summary.groups) {
    evaluate::Options tables = group.evaluation.options;
    tables.start = options.start;
    tables.limit = options.limit;
    tables.seed = options.seed;
    group.evaluation = evaluate::run(tables);
    std::ranges::copy(group.evaluation.notes, std::back_inserter(summary.notes));
  }
  write_summary(summary, options.out);
  return summary;
}

}  // namespace ridgeq::experiment
