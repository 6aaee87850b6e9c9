#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// A measure's value for each sample of a set; NaN for none.
struct Variable {
  std::string name;
  std::string column;
  std::vector<double> values;
};

/// Every variable against the first one that goes by each of the `references`, on the samples that have both.
std::vector<Correlation> correlate(const std::vector<Variable>& variables, const std::vector<std::string>& references,
                                   std::size_t set);

}  // namespace ridgeq::evaluate
