#include <benchmark/benchmark.h>

#include "lab/synth/population.hpp"

namespace ridgeq::synth {
namespace {

void master(benchmark::State& state) {
  int number = 0;
  for (auto _ : state) benchmark::DoNotOptimize(make_finger({}, ++number));
}

/// Goes round several fingers, whose sizes and sensors differ.
template <typename Capture>
void capture(benchmark::State& state, Framing framing, const Capture& take) {
  Options options;
  options.framing = framing;
  std::vector<Finger> fingers;
  for (int number = 1; number <= 16; ++number) fingers.push_back(make_finger(options, number));
  int taken = 0;
  for (auto _ : state) {
    ++taken;
    benchmark::DoNotOptimize(take(options, fingers[taken % fingers.size()], taken));
  }
}

PrintSample print(const Options& options, const Finger& finger, int number) {
  return scan(options, finger, number, &finger.master);
}

BENCHMARK(master)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(capture, fingertip_photo, Framing::fingertip, photograph)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(capture, wide_photo, Framing::wide, photograph)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(capture, print, Framing::wide, print)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ridgeq::synth
