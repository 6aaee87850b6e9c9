#pragma once

#include "lab/train/dense.hpp"
#include "lab/train/utility/cohort.hpp"

namespace ridgeq::train {

inline constexpr std::array kLevelShares{0.05, 0.1, 0.2, 0.4, 0.7};  ///< Of the pairs, below each level.

struct FitOptions {
  std::vector<double> levels;  ///< Of the comparison score. The network learns the odds that a pair passes each.
  DenseSchedule schedule;
  float steadiness = 1;  ///< The weight of Cohort::copies.
  float drop = 0;        ///< How far below its original a spoilt copy belongs, in log odds.
};

/// The comparison scores that have these shares of the pairs below them.
std::vector<double> levels_of(const Cohort& cohort, std::span<const double> shares);

/// Fits the network's one output so that the lower of a pair's two predicts its score.
void fit_to_pairs(synth::Random random, const Cohort& cohort, const FitOptions& options, nn::DenseNetwork& network);

/// The output for each capture; minus infinity for one that was refused.
std::vector<double> outputs_for(const nn::DenseNetwork& network, const Cohort& cohort);

/// Each measure's share in how far the mated captures' outputs move when one at a time is taken from another capture.
std::vector<Importance> importance_of(const nn::DenseNetwork& network, const Cohort& cohort,
                                      std::span<const MeasureName> names);

/// As `ridgeq evaluate --start 0.1` gives it.
double regret_of(std::span<const double> qualities, const Cohort& cohort);

}  // namespace ridgeq::train
