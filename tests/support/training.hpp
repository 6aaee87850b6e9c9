#pragma once

#include <algorithm>
#include <cmath>

#include "lab/train/examples.hpp"

namespace ridgeq::test {

/// Not a number if the summary lacks it.
inline double figure(const train::Summary& summary, std::string_view name) {
  const auto found = std::ranges::find(summary.figures, name, &train::Figure::name);
  return found == summary.figures.end() ? NAN : found->value;
}

/// Of photos of fingers that no training has seen. A refused photo scores 0.
inline double mean_score(const Model& model, synth::Range quality, int fingers) {
  synth::Options population;
  population.seed = 999;
  population.quality = quality;
  population.framing = synth::Framing::fingertip;
  const measures::Selection selection(model.measures());
  double sum = 0;
  for (int number = 1; number <= fingers; ++number) {
    const std::vector<float> values =
        train::measure(selection, photograph(population, make_finger(population, number), 1), model.preparation());
    if (!values.empty()) sum += model.score(std::vector<double>(values.begin(), values.end()));
  }
  return sum / fingers;
}

}  // namespace ridgeq::test
