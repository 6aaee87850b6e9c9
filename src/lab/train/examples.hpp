#pragma once

#include <span>
#include <vector>

#include "io/parallel.hpp"
#include "lab/synth/population.hpp"
#include "measures/catalogue.hpp"
#include "ridgeq/lab/train.hpp"

namespace ridgeq::train {

/// One capture, as a learner sees it.
struct Example {
  std::vector<float> values;  ///< Empty where the measures refused the capture, which then scores 0 by rule.
  float target = 0;
  int finger = 0;  ///< Captures of one finger must not be split between training and validation.
};

/// Makes fingers 1 to `fingers` of `population` in parallel, from the seed of `options`, and joins in order the vectors
/// that `rows_of(population, finger)` returns.
template <typename RowsOf>
auto sample_fingers(const Options& options, synth::Options population, int fingers, const RowsOf& rows_of) {
  using Rows = std::invoke_result_t<RowsOf, const synth::Options&, const synth::Finger&>;
  population.seed = options.seed;
  std::vector<Rows> each(fingers);
  const auto work = [&](std::size_t index) {
    each[index] = rows_of(population, synth::make_finger(population, static_cast<int>(index) + 1));
  };
  io::parallel_for(options.threads, each.size(), work, options.progress, "fingers");
  Rows all;
  for (Rows& rows : each) std::ranges::move(rows, std::back_inserter(all));
  return all;
}

/// The values that scoring would compute, with a photo's true fingertip. Empty where it would refuse.
std::vector<float> measure(const measures::Selection& selection, GreyView print, GreyView plain = {});
std::vector<float> measure(const measures::Selection& selection, const synth::Photo& photo);
std::vector<float> measure(const measures::Selection& selection, const synth::Print& print);

struct Split {
  std::vector<Example> training;
  std::vector<Example> validation;
};

/// Sets every fourth finger aside.
Split split_by_finger(std::span<const Example> examples);

}  // namespace ridgeq::train
