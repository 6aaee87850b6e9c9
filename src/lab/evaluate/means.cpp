#include "lab/evaluate/means.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/sample_name.hpp"
#include "lab/evaluate/join.hpp"
#include "lab/evaluate/statistics.hpp"

namespace ridgeq::evaluate {
namespace {

/// Renames the results whose name another one on the same set has too.
template <typename Rename>
void rename_clashes(std::vector<Result>& results, const Rename& rename) {
  std::set<std::pair<std::size_t, std::string>> seen;
  std::set<std::string> clashing;
  for (const Result& result : results) {
    if (!seen.emplace(result.set, result.name).second) clashing.insert(result.name);
  }
  for (Result& result : results) {
    if (clashing.contains(result.name)) result.name = rename(result);
  }
}

Mean mean_of(const std::vector<std::size_t>& chosen, const std::string& matcher, const Evaluation& evaluation,
             const std::vector<Counted>& of_results) {
  const auto spread = [&](const auto& figure) {
    std::vector<double> values;
    for (const std::size_t index : chosen) values.push_back(figure(evaluation.results[index]));
    return spread_of(values);
  };
  Levels pooled;
  for (const std::size_t index : chosen) std::ranges::copy(of_results[index].levels, std::back_inserter(pooled));
  return {evaluation.results[chosen[0]].name,
          matcher,
          chosen.size(),
          spread([](const Result& result) { return result.non_matches.pauc.value; }),
          spread([](const Result& result) { return result.non_matches.regret.value; }),
          spread([&](const Result& result) { return evaluation.sets[result.set].eer.value; }),
          spread([](const Result& result) { return result.best_enrolled.eer; }),
          recommend(std::move(pooled), of_results[chosen[0]].sign, evaluation.options)};
}

}  // namespace

void give_names(Evaluation& evaluation) {
  std::set<std::string> folders, names;
  for (const Set& set : evaluation.sets) folders.insert(folder_name_of(set.path));
  for (Set& set : evaluation.sets) {
    set.name = folders.size() > 1 ? folder_name_of(set.path) + '/' + set.matcher : set.matcher;
    names.insert(set.name);
  }
  for (Set& set : evaluation.sets) {
    if (names.size() < evaluation.sets.size()) set.name = set.path;
  }
  rename_clashes(evaluation.results,
                 [](const Result& result) { return std::string(io::file_name_of(result.quality)); });
  rename_clashes(evaluation.results, [](const Result& result) { return result.quality; });
}

std::vector<std::string> quality_names(const Evaluation& evaluation) {
  std::vector<std::string> names;
  for (const Result& result : evaluation.results) {
    if (std::ranges::count(names, result.name) == 0) names.push_back(result.name);
  }
  return names;
}

std::vector<Mean> means_of(const Evaluation& evaluation, const std::vector<Counted>& of_results) {
  std::vector<Mean> means;
  for (const std::string& name : quality_names(evaluation)) {
    std::vector<std::size_t> all;
    std::map<std::string, std::vector<std::size_t>> by_matcher;
    for (std::size_t index = 0; index < evaluation.results.size(); ++index) {
      if (evaluation.results[index].name != name) continue;
      all.push_back(index);
      by_matcher[evaluation.sets[evaluation.results[index].set].matcher].push_back(index);
    }
    for (const auto& [matcher, chosen] : by_matcher) {
      if (chosen.size() > 1 && chosen.size() < all.size())
        means.push_back(mean_of(chosen, matcher, evaluation, of_results));
    }
    if (all.size() > 1) means.push_back(mean_of(all, "", evaluation, of_results));
  }
  return means;
}

}  // namespace ridgeq::evaluate
