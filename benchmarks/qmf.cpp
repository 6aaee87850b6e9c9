// The QMF features, all together and a group at a time, on a synthetic print. Each group's time includes the
// intermediate results that it needs. The argument picks the Highway target: 0 is the best that the machine runs.
#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "catalogue/selection.hpp"
#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::measures {
namespace {

cv::Mat1b usual_print() {
  synth::Options options;
  options.quality = {70, 70};
  options.sensor = synth::Sensor::optical;
  return scan(options, make_finger(options, 1), 1).image;
}

void measure(benchmark::State& state, const char* part_of_name) {
  static const cv::Mat1b print = usual_print();
  hwy::SetSupportedTargetsForTest(0);
  const auto targets = hwy::SupportedAndGeneratedTargets();
  if (state.range(0) >= std::ssize(targets)) return state.SkipWithError("no such target");
  hwy::SetSupportedTargetsForTest(targets[state.range(0)]);
  state.SetLabel(hwy::TargetName(targets[state.range(0)]));

  std::vector<MeasureName> names = names_of("qmf", "1");
  std::erase_if(names, [&](const MeasureName& name) { return name.name.find(part_of_name) == std::string::npos; });
  const Selection selection(names);
  for ([[maybe_unused]] auto iteration : state) {
    Sample sample(grey_view(print));
    if (!selection.measure(sample)) return state.SkipWithError("the print was refused");
  }
}

BENCHMARK_CAPTURE(measure, all_36, "QMF")->DenseRange(0, 2)->Unit(benchmark::kMillisecond);

[[maybe_unused]] const bool kGroups = [] {
  for (const char* group : {"BLIINDS", "SIFT", "Patch_", "LBP", "GLCM", "Gabor", "LRS", "Minutiae"}) {
    benchmark::RegisterBenchmark(group, measure, group)->Arg(0)->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace ridgeq::measures
