#include "lab/train/compared.hpp"

#include <fmt/core.h>

#include "io/text.hpp"
#include "lab/dataset/captures.hpp"
#include "lab/evaluate/enrolment.hpp"
#include "lab/evaluate/join.hpp"
#include "lab/train/user_files.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::train {
namespace {

/// The captures, in the form in which `evaluate` joins them to the names of comparisons.
evaluate::QualityTable captures_for(const Options& options, const evaluate::Comparisons& set, Summary& summary) {
  namespace fs = std::filesystem;
  evaluate::QualityTable table;
  const fs::path beside = fs::path(options.comparisons).parent_path();
  table.path = !options.captures.empty() ? options.captures : beside.empty() ? "." : beside.string();
  std::error_code absent;
  if (!fs::is_directory(table.path, absent)) {
    throw Error(fmt::format("{} is not a folder; name the one that holds the captures", printable(table.path)));
  }
  // Names that are paths already need no search, which in a folder such as the user's home could be long.
  for (std::uint32_t sample = 0; sample < set.samples.size(); ++sample) {
    const fs::path name = set.samples[sample], inside = table.path / name;
    if (fs::is_regular_file(inside, absent)) {
      table.files.push_back(inside);
    } else if (options.captures.empty() && fs::is_regular_file(name, absent)) {
      table.files.push_back(name);
    }
  }
  if (table.files.size() < set.samples.size()) {
    Inputs inputs;
    inputs.paths = {table.path};
    inputs.recursive = !options.captures.empty();
    std::ranges::move(dataset::list_captures(inputs, options.threads, summary.notes), std::back_inserter(table.files));
  }
  table.fingers.resize(table.files.size());
  table.columns = {{"", std::vector<double>(table.files.size())}};
  return table;
}

}  // namespace

ComparedFiles compared_files(const Options& options, Summary& summary) {
  refuse_as_output(options, options.comparisons);
  evaluate::Comparisons set =
      evaluate::read_comparisons(options.comparisons, std::nullopt, options.subjects, summary.notes);
  std::erase_if(set.mated, [](const evaluate::Pair& pair) { return pair.probe == pair.reference; });
  const std::vector<double> targets = evaluate::mean_mated_scores(set);
  const evaluate::QualityTable captures = captures_for(options, set, summary);
  const std::vector<std::optional<std::uint32_t>> rows = evaluate::FileIndex(captures).join(set, summary.notes);
  if (std::ranges::none_of(rows, &std::optional<std::uint32_t>::has_value)) {
    throw Error(printable(fmt::format("{} holds none of the captures of {}, such as \"{}\"; name their folder",
                                      captures.path, set.path, set.samples[0])));
  }

  std::vector<std::string> paths;
  std::vector<std::uint32_t> samples;
  for (std::uint32_t sample = 0; sample < rows.size(); ++sample) {
    if (rows[sample]) refuse_as_output(options, captures.files[*rows[sample]]);
    if (std::isnan(targets[sample])) continue;
    if (rows[sample]) {
      paths.push_back(captures.files[*rows[sample]]);
      samples.push_back(sample);
    } else {
      summary.notes.push_back(
          printable(fmt::format("{}: left out: it is not in {}", set.samples[sample], captures.path)));
      ++summary.unread;
    }
  }
  return {std::move(set), std::move(paths), std::move(samples)};
}

std::vector<Example> compared_examples(const Options& options, const measures::Selection& selection, Summary& summary) {
  const auto [set, paths, samples] = compared_files(options, summary);
  const std::vector<double> targets = evaluate::mean_mated_scores(set);
  std::vector<Example> examples;
  std::vector<int> numbers(set.fingers);  // From 1 and without gaps, as the split into validation needs.
  int fingers = 0;
  std::vector<ValuesOfFingers> measured = measure_files(paths, options, selection, summary);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (measured[i].size() > 1) {
      summary.notes.push_back(
          printable(paths[i] + ": left out: it has several fingers; compare what `prepare` writes"));
    }
    if (measured[i].size() != 1) continue;
    int& finger = numbers[set.finger[samples[i]]];
    if (finger == 0) finger = ++fingers;
    examples.push_back({std::move(measured[i][0]), static_cast<float>(targets[samples[i]]), finger});
  }
  return examples;
}

}  // namespace ridgeq::train
