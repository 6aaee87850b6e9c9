// The locator's speed, and as counters its accuracy on synthetic scenes and, where they are available, on real photos.

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "locate/scoring.hpp"
#include "support/shared_data.hpp"

namespace ridgeq::locate {
namespace {

using scene::Shot;

/// An I420 frame of 1080 by 1920 pixels.
void frame(benchmark::State& state, Shot shot, std::int64_t targets) {
  cv::Mat pixels;
  cv::cvtColor(render(test::clear_scene(shot, 0, {1080, 1920}, true)), pixels, cv::COLOR_RGB2YUV_I420);
  const ImageView view(pixels.data, 1080, 1920, PixelFormat::i420);
  hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & targets);
  for (auto _ : state) state.counters["fingertips"] = static_cast<double>(find_fingertips(view).size());
  hwy::SetSupportedTargetsForTest(0);
}

void draw_scene(benchmark::State& state) {
  scene::Random random(1);
  for (auto _ : state) {
    const Shot shot = scene::random_shot(random);
    benchmark::DoNotOptimize(render(make_scene(random, shot, {144, 192})));
  }
}

void scenes(benchmark::State& state, Shot shot, int count, bool careful) {
  test::SceneFigures figures;
  for (auto _ : state) figures = test::score_scenes(shot, count, {384, 512}, careful);
  state.counters["right_counts"] = static_cast<double>(figures.right_counts) / figures.scenes;
  if (figures.fingertips == 0) return;
  state.counters["overlap"] = figures.overlap / figures.fingertips;
  state.counters["axis_degrees"] = figures.axis_degrees / figures.fingertips;
  state.counters["width_error"] = figures.width_error / figures.fingertips;
}

void real_photos(benchmark::State& state) {
  const std::filesystem::path photos = test::shared_data() / "photos";
  if (!exists(photos)) return state.SkipWithError("set RIDGEQ_SHARED to the real data");
  std::string wrong;
  for (auto _ : state) {
    for (const auto& [name, count] : test::expected_counts()) {
      const Capture photo = test::read_capture(photos / name);
      const std::size_t found = find_fingertips(photo.view()).size();
      if (found != count) wrong += name + "=" + std::to_string(found) + " ";
      state.counters["photos"] += 1;
      state.counters["right"] += found == count;
      state.counters["right_in_turns"] += test::right_in_turns(photo.view(), count);
    }
    for (const cv::Mat3b& cutting : test::four_finger_cuttings(photos)) {
      state.counters["cuttings_right_in_turns"] += test::right_in_turns(image_view(cutting), 4);
    }
    for (const std::string stem : {"1_2", "2_1"})
      state.counters["overlap_" + stem] = test::overlap_with_authors(photos, stem);
  }
  state.SetLabel(wrong);
}

constexpr std::int64_t kAnyTarget = -1;

BENCHMARK_CAPTURE(frame, one_finger, Shot::one_finger, kAnyTarget)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(frame, four_fingers, Shot::four_fingers, kAnyTarget)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(frame, four_fingers_avx2, Shot::four_fingers, HWY_AVX2)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(frame, four_fingers_ssse3, Shot::four_fingers, HWY_SSSE3)->Unit(benchmark::kMillisecond);
BENCHMARK(draw_scene)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scenes, four_fingers, Shot::four_fingers, 500, false)->Iterations(1);
BENCHMARK_CAPTURE(scenes, four_fingers_careful, Shot::four_fingers, 200, true)->Iterations(1);
BENCHMARK_CAPTURE(scenes, one_finger, Shot::one_finger, 200, false)->Iterations(1);
BENCHMARK_CAPTURE(scenes, crop, Shot::crop, 200, false)->Iterations(1);
BENCHMARK_CAPTURE(scenes, some_fingers, Shot::some_fingers, 200, false)->Iterations(1);
BENCHMARK_CAPTURE(scenes, hand, Shot::hand, 200, false)->Iterations(1);
BENCHMARK_CAPTURE(scenes, no_finger, Shot::no_finger, 200, false)->Iterations(1);
BENCHMARK(real_photos)->Iterations(1);

}  // namespace
}  // namespace ridgeq::locate
