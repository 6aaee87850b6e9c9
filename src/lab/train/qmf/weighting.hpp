#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lab/train/examples.hpp"

namespace ridgeq::train {

/// All that the Pearson correlation of a weighted sum with the target depends on. Judging a set of weights then takes
/// the same time for any number of examples. Weights count in their measure's deviations.
class Correlations {
 public:
  /// Every example has values. Throws Error if the targets are all the same.
  explicit Correlations(std::span<const Example> examples);

  [[nodiscard]] std::size_t size() const { return with_target_.size(); }

  /// Of the weighted sum with the target; 0 where the sum is constant.
  [[nodiscard]] double pearson(std::span<const double> weights) const;

  /// The weights of the highest correlation, in closed form.
  [[nodiscard]] std::vector<double> least_squares() const;

  /// A weighted sum of the measures as they come.
  struct Line {
    double bias = 0;
    std::vector<double> weights;

    [[nodiscard]] double operator()(const Example& example) const;
  };

  /// The multiple of the weighted sum, plus the constant, that is nearest to the target.
  [[nodiscard]] Line line_of(std::span<const double> weights) const;

 private:
  [[nodiscard]] double variance(std::span<const double> weights) const;

  std::vector<double> means_;       ///< Of each measure, then of the target.
  std::vector<double> deviations_;  ///< Likewise.
  std::vector<double> among_;       ///< A square matrix.
  std::vector<double> with_target_;
};

/// A genetic algorithm's weights, with the correlation as their fitness.
std::vector<double> evolve_weights(const Correlations& correlations, std::uint64_t seed);

}  // namespace ridgeq::train
