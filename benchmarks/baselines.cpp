#include <benchmark/benchmark.h>

#include "catalogue/selection.hpp"
#include "core/contactless/prepare/prepare.hpp"
#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"

namespace ridgeq {
namespace {

/// From a prepared fingertip to its score.
void score_fingertip(benchmark::State& state, const char* name) {
  synth::Options population;
  population.quality = {80, 80};
  const synth::PhotoSample photo = photograph(population, make_finger(population, 1), 1);
  const prepare::FingertipPrint prepared = prepare::make_print(photo.image.view(), photo.fingertip);
  const Model model = Model::built_in(name);
  const measures::Selection selection(model.measures());
  for ([[maybe_unused]] auto _ : state) {
    measures::Sample sample = sample_of(prepared);
    benchmark::DoNotOptimize(model.score(selection.measure(sample).values));
  }
}

BENCHMARK_CAPTURE(score_fingertip, sharpness, "sharpness")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(score_fingertip, brisque, "brisque")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(score_fingertip, mclfiq, "mclfiq")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(score_fingertip, default, "default")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ridgeq
