#pragma once

#include <span>
#include <vector>

#include "catalogue/selection.hpp"
#include "io/parallel.hpp"
#include "lab/synth/population.hpp"
#include "ridgeq/lab/train.hpp"

namespace ridgeq::train {

/// One capture, as a learner sees it.
struct Example {
  std::vector<float> values;  ///< Empty where the measures refused the capture, which then scores 0 by rule.
  float target = 0;
  int finger = 0;  ///< Captures of one finger must not be split between training and validation.
};

/// Joins in order the vectors that `rows_of(index)` gives, in parallel, for 0 to `count` - 1.
template <typename RowsOf>
auto join_rows(const Options& options, std::string_view stage, int count, const RowsOf& rows_of) {
  using Rows = std::invoke_result_t<RowsOf, std::size_t>;
  std::vector<Rows> each(count);
  io::parallel_for(
      options.threads, each.size(), [&](std::size_t index) { each[index] = rows_of(index); }, options.progress, stage);
  Rows all;
  for (Rows& rows : each) std::ranges::move(rows, std::back_inserter(all));
  return all;
}

/// Makes fingers 1 to `fingers` of `population`, from the seed of `options`, and joins the vectors that
/// `rows_of(population, finger)` returns.
template <typename RowsOf>
auto sample_fingers(const Options& options, synth::Options population, int fingers, const RowsOf& rows_of) {
  population.seed = options.seed;
  return join_rows(options, "fingers", fingers, [&](std::size_t index) {
    return rows_of(population, synth::make_finger(population, static_cast<int>(index) + 1));
  });
}

/// How many fingers or pairs give `samples`, at so many from `each`.
constexpr int enough_for(int samples, int each) { return (samples + each - 1) / each; }

/// The values that scoring would compute, with a photo's true fingertip. Empty where it would refuse.
std::vector<float> measure(const measures::Selection& selection, GreyView print,
                           const measures::PhotoParts& photo = {});
std::vector<float> measure(const measures::Selection& selection, const synth::Photo& photo, Preparation preparation);
std::vector<float> measure(const measures::Selection& selection, const synth::Print& print);

struct Split {
  std::vector<Example> training;
  std::vector<Example> validation;
};

/// Sets every fourth finger aside.
Split split_by_finger(std::span<const Example> examples);

}  // namespace ridgeq::train
