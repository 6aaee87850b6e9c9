#pragma once

#include "lab/train/utility/cohort.hpp"

namespace ridgeq::train {

struct OwnCohort {
  Input input = Input::print;
  Cohort cohort;  ///< Its fingers are numbered from 0, without gaps.
  int fingers = 0;
};

/// The user's captures with the measures of `model`, and their matcher's scores or else a Panel's. Those that cannot be
/// used are noted in `summary`.
OwnCohort own_cohort(const Options& options, const Model& model, Summary& summary);

}  // namespace ridgeq::train
