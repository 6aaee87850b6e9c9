// A 1080p camera frame from its pixels to scores and advice, with the default model. Each case goes round eight
// synthetic scenes in which every finger is found.
#include <benchmark/benchmark.h>

#include <opencv2/imgproc.hpp>

#include "lab/synth/scene/truth.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/assess.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq {
namespace {

constexpr std::size_t kScenes = 8;
const cv::Size kSize(1080, 1920);

const std::vector<cv::Mat3b>& scenes(scene::Shot shot, std::size_t fingers) {
  static std::map<scene::Shot, std::vector<cv::Mat3b>> made;
  std::vector<cv::Mat3b>& frames = made[shot];
  for (std::uint64_t seed = 1; frames.size() < kScenes; ++seed) {
    synth::Random random(seed, {});
    scene::Scene scene = scene::make_scene(random, shot, kSize, /*careful=*/true);
    const std::vector<scene::TrueFingertip> truth = scene::counted_fingertips(scene);
    if (truth.size() != fingers || truth.front().width < 200) continue;
    scene::add_prints(random, scene);
    const cv::Mat3b frame = scene::render(scene);
    if (assess(image_view(frame), Model::built_in()).size() == fingers) frames.push_back(frame);
  }
  return frames;
}

void frame(benchmark::State& state, scene::Shot shot, std::size_t fingers, PixelFormat format) {
  const Model model = Model::built_in();
  std::vector<cv::Mat> frames;
  for (const cv::Mat3b& rgb : scenes(shot, fingers)) {
    cv::cvtColor(rgb, frames.emplace_back(), format == PixelFormat::i420 ? cv::COLOR_RGB2YUV_I420 : cv::COLOR_RGB2BGRA);
  }
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(
        assess(ImageView(frames[next++ % kScenes].data, kSize.width, kSize.height, format), model));
  }
}

void in_rounds(benchmark::internal::Benchmark* run) { run->Iterations(5 * kScenes)->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(frame, one_finger_i420, scene::Shot::one_finger, 1, PixelFormat::i420)->Apply(in_rounds);
BENCHMARK_CAPTURE(frame, one_finger_bgra, scene::Shot::one_finger, 1, PixelFormat::bgra)->Apply(in_rounds);
BENCHMARK_CAPTURE(frame, four_fingers_i420, scene::Shot::four_fingers, 4, PixelFormat::i420)->Apply(in_rounds);
BENCHMARK_CAPTURE(frame, four_fingers_bgra, scene::Shot::four_fingers, 4, PixelFormat::bgra)->Apply(in_rounds);

}  // namespace
}  // namespace ridgeq
