#pragma once

#include <vector>

#include "lab/evaluate/discard.hpp"
#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// What a result's recommendation was made from.
struct Counted {
  Levels levels;
  double sign = 1;
};

/// Gives the sets the shortest names that tell them apart, and lengthens results' names that clash on a set.
void give_names(Evaluation& evaluation);

/// For each quality that has several results: its mean for each matcher with several sets, and over all.
std::vector<Mean> means_of(const Evaluation& evaluation, const std::vector<Counted>& of_results);

/// The results' names, each once, in their order.
std::vector<std::string> quality_names(const Evaluation& evaluation);

}  // namespace ridgeq::evaluate
