// Segmenting beside the 69 ISO measures, on every tenth real print. The argument picks the Highway target: 0 is the
// best that the machine runs.
#include "core/segment/segment.hpp"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>
#include <malloc.h>

#include "catalogue/selection.hpp"
#include "core/quality/feedback/print_feedback.hpp"
#include "io/listing.hpp"
#include "ridgeq/capture.hpp"
#include "support/shared_data.hpp"

namespace ridgeq {
namespace {

std::vector<Decoded> real_prints() {
  Inputs inputs;
  inputs.paths = {test::shared_data() / "prints"};
  inputs.recursive = true;
  const std::vector<std::string> paths = all_files(inputs);
  std::vector<Decoded> prints;
  for (std::size_t i = 0; i < paths.size(); i += 10) prints.push_back(std::move(decode(read_file(paths[i]))[0]));
  return prints;
}

void per_print(benchmark::State& state, void (*work)(GreyView)) {
  if (!exists(test::shared_data() / "prints"))
    return state.SkipWithError("set RIDGEQ_SHARED to the real prints' parent");
  static const std::vector<Decoded> prints = real_prints();
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // NOLINT(concurrency-mt-unsafe): as the program does, on its one thread
  mallopt(M_TRIM_THRESHOLD, 64 << 20);  // NOLINT(concurrency-mt-unsafe)
  hwy::SetSupportedTargetsForTest(0);
  const auto targets = hwy::SupportedAndGeneratedTargets();
  if (state.range(0) >= std::ssize(targets)) return state.SkipWithError("no such target");
  hwy::SetSupportedTargetsForTest(targets[state.range(0)]);
  state.SetLabel(hwy::TargetName(targets[state.range(0)]));
  while (state.KeepRunningBatch(std::ssize(prints))) {
    for (const Decoded& print : prints) work(grey_view(print.capture.view()));
  }
}

void iso_measures(GreyView print) {
  static const measures::Selection selection(measures::names_of("iso", "2.3"));
  measures::Sample sample(print);
  benchmark::DoNotOptimize(selection.measure(sample));
}

void mask(GreyView print) { benchmark::DoNotOptimize(segment::segment_print(print).mask()); }
void paper_mask(GreyView print) {
  benchmark::DoNotOptimize(segment::segment_print(print, SegmentMethod::paper).mask());
}
void codes(GreyView print) { benchmark::DoNotOptimize(feedback::measure_print(segment::segment_print(print))); }

void on_each_target(benchmark::internal::Benchmark* run) { run->DenseRange(0, 2)->Unit(benchmark::kMicrosecond); }

BENCHMARK_CAPTURE(per_print, iso_measures, iso_measures)->Apply(on_each_target);
BENCHMARK_CAPTURE(per_print, mask, mask)->Apply(on_each_target);
BENCHMARK_CAPTURE(per_print, paper_mask, paper_mask)->Apply(on_each_target);
BENCHMARK_CAPTURE(per_print, feedback, codes)->Apply(on_each_target);

}  // namespace
}  // namespace ridgeq
