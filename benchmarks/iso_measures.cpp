// The ISO measures, all together and a group at a time, on a drawn print of a usual size. Each group's time includes
// the intermediate results that it needs. The argument picks the Highway target: 0 is the best that the machine runs.
#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "catalogue/selection.hpp"
#include "support/ridge_pattern.hpp"

namespace ridgeq::measures {
namespace {

void measure(benchmark::State& state, const char* edition, const char* prefix) {
  static const Plane<std::uint8_t> print = test::render(300, 380, test::RidgePattern(1, 300, 380));
  hwy::SetSupportedTargetsForTest(0);
  const auto targets = hwy::SupportedAndGeneratedTargets();
  if (state.range(0) >= std::ssize(targets)) return state.SkipWithError("no such target");
  hwy::SetSupportedTargetsForTest(targets[state.range(0)]);
  state.SetLabel(hwy::TargetName(targets[state.range(0)]));

  std::vector<MeasureName> names = names_of("iso", edition);
  std::erase_if(names, [prefix](const MeasureName& name) { return !name.name.starts_with(prefix); });
  const Selection selection(names);
  for ([[maybe_unused]] auto iteration : state) {
    Sample sample(print.view());
    if (!selection.measure(sample)) return state.SkipWithError("the print was refused");
  }
}

void on_each_target(benchmark::internal::Benchmark* run) { run->DenseRange(0, 2)->Unit(benchmark::kMicrosecond); }

BENCHMARK_CAPTURE(measure, edition_23, "2.3", "")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, edition_22, "2.2", "")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, tiles, "2.3", "Mu")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, frequency, "2.3", "FDA")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, clarity, "2.3", "LCS")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, uniformity, "2.3", "RVU")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, region, "2.3", "ImgProcROI")->Apply(on_each_target);
BENCHMARK_CAPTURE(measure, minutiae, "2.3", "FingerJet")->Apply(on_each_target);

}  // namespace
}  // namespace ridgeq::measures
