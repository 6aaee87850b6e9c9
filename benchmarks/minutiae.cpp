// The minutiae extractor and its stages, on every 29th print of RIDGEQ_PRINTS (a folder, searched recursively), cropped
// as NFIQ 2 crops them. The argument picks the Highway target: 0 is the best that the machine runs.
#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <set>

#include "nfiq2/measures/white_frame.hpp"
#include "nfiq2/minutiae/stages.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::minutiae {
namespace {

struct Print {
  explicit Print(Image decoded) : image(std::move(decoded)) {}

  Image image;
  GreyView cropped = grey_view(image.view()).crop(inside_white_frame(grey_view(image.view())));
  Raster reduced = reduced_image(cropped);
  CellVectors energy = ridge_energy(reduced);
  Cells mask = foreground_mask(energy);
  Raster enhanced = enhanced_image(reduced);
  Plane<Normal> normals = orientation_field(ridge_energy(enhanced), mask);
  Raster phase = phase_image(enhanced, normals);
  std::vector<Candidate> points = candidates(phase);
};

const std::vector<Print>& prints() {
  static const std::vector<Print> all = [] {
    std::vector<Print> loaded;
    const char* folder = std::getenv("RIDGEQ_PRINTS");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
    if (folder == nullptr) return loaded;
    std::set<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) paths.insert(entry.path());
    }
    for (int i = 0; const std::string& path : paths) {
      if (i++ % 29 == 0) loaded.emplace_back(std::move(decode(read_file(path)).front().capture.image));
    }
    return loaded;
  }();
  return all;
}

template <typename Stage>
bool add(const char* name, Stage stage) {
  const auto run = [stage](benchmark::State& state) {
    hwy::SetSupportedTargetsForTest(0);
    const auto targets = hwy::SupportedAndGeneratedTargets();
    if (prints().empty()) return state.SkipWithError("set RIDGEQ_PRINTS to a folder of prints");
    if (state.range(0) >= std::ssize(targets)) return state.SkipWithError("no such target");
    hwy::SetSupportedTargetsForTest(targets[state.range(0)]);
    state.SetLabel(hwy::TargetName(targets[state.range(0)]));
    while (state.KeepRunningBatch(std::ssize(prints()))) {
      for (const Print& print : prints()) benchmark::DoNotOptimize(stage(print));
    }
  };
  return benchmark::RegisterBenchmark(name, run)->DenseRange(0, 2)->Unit(benchmark::kMicrosecond) != nullptr;
}

const bool kRegistered[] = {
    add("positions", [](const Print& print) { return extract(print.cropped, Detail::positions); }),
    add("full", [](const Print& print) { return extract(print.cropped); }),
    add("reduced_image", [](const Print& print) { return reduced_image(print.cropped); }),
    add("ridge_energy", [](const Print& print) { return ridge_energy(print.reduced); }),
    add("foreground_mask", [](const Print& print) { return foreground_mask(print.energy); }),
    add("enhanced_image", [](const Print& print) { return enhanced_image(print.reduced); }),
    add("orientation_field", [](const Print& print) { return orientation_field(print.energy, print.mask); }),
    add("phase_image", [](const Print& print) { return phase_image(print.enhanced, print.normals); }),
    add("candidates", [](const Print& print) { return candidates(print.phase); }),
    add("detections", [](const Print& print) { return detections(print.phase, print.points); }),
};

}  // namespace
}  // namespace ridgeq::minutiae
