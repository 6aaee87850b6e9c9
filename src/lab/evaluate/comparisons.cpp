#include "lab/evaluate/comparisons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/comparison_columns.hpp"
#include "io/sample_name.hpp"
#include "io/table.hpp"
#include "io/text.hpp"
#include "lab/dataset/fingers.hpp"
#include "lab/evaluate/det.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

const io::ColumnNames kScore = {"score", "similarity", "distance", "dissimilarity"};

// No matcher is this much worse than chance, on this many pairs of each kind, unless its scores are distances.
constexpr double kEerOfDistances = 0.7;
constexpr std::size_t kPairsToTellDistances = 20;

void require_finger_in_name(std::string_view name, const io::TableReader& table) {
  if (io::finger_of(name)) return;
  table.fail(
      fmt::format("nothing says whether the pair is mated, as \"{}\" is not named FINGER_CAPTURE; give 1 or 0 in a "
                  "column \"mated\"",
                  printable(name)));
}

/// Adds pairs to the set, as mated or not by their samples' names.
void add_by_names(std::vector<Pair> pairs, std::optional<Subjects> subjects, Comparisons& set, Notes& notes) {
  std::vector<std::string_view> names;
  for (std::uint32_t sample = 0; sample < set.samples.size(); ++sample) names.push_back(set.samples[sample]);
  dataset::Fingers fingers = dataset::tell_fingers(names, subjects);
  const auto is_mated = [&](const Pair& pair) {
    return fingers.numbers[pair.probe] == fingers.numbers[pair.reference];
  };
  // Folders that leave no mates are not people. They may be one of probes and one of references.
  if (!fingers.note.empty() && set.mated.empty() && std::ranges::none_of(pairs, is_mated))
    fingers = dataset::tell_fingers(names, Subjects::names);
  if (!fingers.note.empty()) notes.push_back(printable(set.path) + ": " + fingers.note);
  std::ranges::copy_if(pairs, std::back_inserter(set.mated), is_mated);
  std::erase_if(pairs, is_mated);
  pairs.insert(pairs.end(), set.non_mated.begin(), set.non_mated.end());
  set.non_mated = std::move(pairs);
}

void number_fingers(Comparisons& set) {
  std::vector<std::uint32_t> parent(set.samples.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t sample) {
    while (parent[sample] != sample) sample = parent[sample] = parent[parent[sample]];
    return sample;
  };
  for (const Pair& pair : set.mated) {
    const std::uint32_t one = root(pair.probe), other = root(pair.reference);
    parent[std::max(one, other)] = std::min(one, other);
  }
  set.finger.resize(parent.size());
  for (std::uint32_t sample = 0; sample < parent.size(); ++sample) {
    set.finger[sample] = root(sample) == sample ? set.fingers++ : set.finger[root(sample)];
  }
}

void take_as_distances(Comparisons& set) {
  set.sign = -1;
  for (std::vector<Pair>* pairs : {&set.mated, &set.non_mated}) {
    const auto scored = std::ranges::find_if(*pairs, [](const Pair& pair) { return std::isfinite(pair.score); });
    std::reverse(scored, pairs->end());
    std::for_each(scored, pairs->end(), [](Pair& pair) { pair.score = -pair.score; });
  }
}

/// Whether mated pairs score clearly lower than the others, among those that have a score.
bool look_like_distances(const Comparisons& set) {
  const auto scored = [](std::span<const Pair> pairs) {
    return pairs.subspan(std::ranges::upper_bound(pairs, -HUGE_VAL, {}, &Pair::score) - pairs.begin());
  };
  const auto mated = scored(set.mated), non_mated = scored(set.non_mated);
  return std::min(mated.size(), non_mated.size()) >= kPairsToTellDistances &&
         equal_error_rate(mated, non_mated) > kEerOfDistances;
}

}  // namespace

Comparisons read_comparisons(const std::string& path, std::optional<bool> distance, std::optional<Subjects> subjects,
                             Notes& notes) {
  io::TableReader table(path, {io::kProbeColumn, io::kReferenceColumn, kScore});
  const std::size_t probe = table.column(io::kProbeColumn), reference = table.column(io::kReferenceColumn),
                    score = table.column(kScore);
  const std::optional<std::size_t> mated = table.find(io::kMatedColumn);

  Comparisons set;
  set.path = path;
  std::vector<Pair> unstated;
  std::vector<char> has_finger;  // Of each sample, so that its name is looked at only once.
  std::size_t unscored = 0, with_itself = 0;
  while (table.next()) {
    if (table.text(probe).empty() || table.text(reference).empty())
      table.fail("the probe or the reference is empty; complete the row or remove it");
    const Pair pair = {table.number(score).value_or(-HUGE_VAL), set.samples.number(table.text(probe)),
                       set.samples.number(table.text(reference))};
    const std::optional<bool> given = mated ? table.flag(*mated) : std::nullopt;
    has_finger.resize(set.samples.size());
    for (const std::uint32_t sample : {pair.probe, pair.reference}) {
      if (!given && std::exchange(has_finger[sample], 1) == 0) require_finger_in_name(set.samples[sample], table);
    }
    (!given ? unstated : *given ? set.mated : set.non_mated).push_back(pair);
    unscored += std::isinf(pair.score) ? 1 : 0;
    with_itself += pair.probe == pair.reference ? 1 : 0;
  }

  if (!unstated.empty()) add_by_names(std::move(unstated), subjects, set, notes);

  const std::string name = printable(path);
  if (unscored == set.mated.size() + set.non_mated.size()) {
    throw Error(
        fmt::format("{} has no comparison with a score below its header; `ridgeq match` writes such a table", name));
  }
  if (set.mated.empty()) {
    throw Error(fmt::format("{} has no mated pairs: {}; add comparisons of two captures of one finger", name,
                            mated ? "its column \"mated\" is never 1"
                                  : "it has no column \"mated\", and no two names share the FINGER of FINGER_CAPTURE"));
  }
  if (set.non_mated.empty()) notes.push_back(name + " has no non-mated pairs, so there is no equal error rate");
  if (unscored > 0)
    notes.push_back(fmt::format("{}: comparisons without a score count as non-matches ({})", name, unscored));
  if (with_itself > 0) notes.push_back(fmt::format("{}: samples are compared with themselves ({})", name, with_itself));

  std::ranges::sort(set.mated, {}, &Pair::score);
  std::ranges::sort(set.non_mated, {}, &Pair::score);
  if (distance.value_or(lower_case(table.header()[score]).starts_with("dis"))) {
    take_as_distances(set);
  } else if (!distance && look_like_distances(set)) {
    take_as_distances(set);
    notes.push_back(name + ": mated pairs score lower, so the scores are taken as distances; --similarity overrules");
  }
  number_fingers(set);
  return set;
}

}  // namespace ridgeq::evaluate
