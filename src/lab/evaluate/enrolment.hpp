#pragma once

#include <vector>

#include "lab/evaluate/discard.hpp"

namespace ridgeq::evaluate {

/// The errors when each finger's sample of highest `merit` is its reference and all other samples are probes. Samples
/// that tie share the role, which gives what a random pick among them gives on average.
Det enrol_highest(std::span<const double> merit, const Comparisons& set);

/// Each sample's merit in hindsight: few false non-matches at `threshold` first, then a high mean mated score.
std::vector<double> hindsight(const Comparisons& set, double threshold);

/// Each sample's mean score against its mates; NaN for one without any.
std::vector<double> mean_mated_scores(const Comparisons& set);

/// Five bins of equally many samples, as far as ties allow, or one for each value where there are at most five. Their
/// bounds are multiplied by `sign`.
std::vector<Bin> quality_bins(Qualities qualities, double sign, const Comparisons& set);

}  // namespace ridgeq::evaluate
