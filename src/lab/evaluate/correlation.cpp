#include "lab/evaluate/correlation.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "lab/evaluate/statistics.hpp"

namespace ridgeq::evaluate {
namespace {

Correlation between(const Variable& measure, const Variable& reference, std::size_t set) {
  std::vector<double> x, y;
  for (std::size_t sample = 0; sample < measure.values.size(); ++sample) {
    if (std::isnan(measure.values[sample]) || std::isnan(reference.values[sample])) continue;
    x.push_back(measure.values[sample]);
    y.push_back(reference.values[sample]);
  }
  return {set, measure.name, reference.name, x.size(), pearson(x, y), pearson(ranks_of(x), ranks_of(y))};
}

}  // namespace

std::vector<Correlation> correlate(const std::vector<Variable>& variables, const std::vector<std::string>& references,
                                   std::size_t set) {
  std::vector<const Variable*> found;
  for (const std::string& name : references) {
    const auto reference = std::ranges::find_if(variables, [wanted = lower_case(name)](const Variable& variable) {
      return lower_case(variable.name) == wanted || lower_case(variable.column) == wanted;
    });
    if (reference != variables.end() && std::ranges::count(found, &*reference) == 0) found.push_back(&*reference);
  }
  std::vector<Correlation> correlations;
  for (const Variable& measure : variables) {
    for (const Variable* reference : found) correlations.push_back(between(measure, *reference, set));
  }
  return correlations;
}

}  // namespace ridgeq::evaluate
