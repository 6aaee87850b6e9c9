#include <fmt/core.h>

#include "io/files.hpp"
#include "io/parallel.hpp"
#include "io/paths.hpp"
#include "lab/synth/scene/truth.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::scene {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxScenes = 1'000'000;
constexpr int kLeastSide = 32;
constexpr int kLongestSide = 5000;
constexpr std::string_view kPrefix = "scene-";

void check(const Options& options) {
  if (options.out.empty()) throw Error("no folder to write to; name one");
  if (options.scenes < 1 || options.scenes > kMaxScenes) {
    throw Error(fmt::format("the number of scenes is {}; give 1 to {}", options.scenes, kMaxScenes));
  }
  if (std::min(options.width, options.height) < kLeastSide || std::max(options.width, options.height) > kLongestSide) {
    throw Error(fmt::format("the size is {}x{}; give sides of {} to {} pixels", options.width, options.height,
                            kLeastSide, kLongestSide));
  }
}

void make_room(const fs::path& table, const fs::path& photos, const fs::path& masks) {
  io::make_folder(masks);
  for (const fs::path& folder : {photos, table.parent_path(), masks}) {
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path == table || path.filename().string().starts_with(kPrefix)) {
        throw Error(fmt::format("{} could be overwritten; choose another folder", path.string()));
      }
    }
  }
}

/// Returns its rows of the table.
std::string write_scene(const Options& options, const fs::path& masks, int number) {
  Random random(options.seed, {static_cast<std::uint64_t>(number)});
  const Shot shot = options.shot.value_or(random_shot(random));
  Scene scene = make_scene(random, shot, {options.width, options.height}, options.careful);
  add_prints(random, scene);
  const std::string stem = fmt::format("{}{:04}", kPrefix, number);
  write_file(options.out / (stem + ".jpg"), encode_jpeg(image_view(render(scene))));

  const std::string start = fmt::format("{}.jpg,{}", stem, names_of(shot).at(static_cast<std::size_t>(shot)));
  std::string rows;
  int finger = 0;
  for (const TrueFingertip& truth : counted_fingertips(scene)) {
    const cv::Mat mask = true_mask(scene, truth.limb, scene.frame, true) > 0.5;
    write_file(masks / fmt::format("{}-{}.png", stem, ++finger), encode_png(image_view(mask)));
    rows += fmt::format("{},{},{:.1f},{:.1f},{:.4f},{:.4f},{:.1f},{:.1f},{:.2f}\n", start, finger, truth.tip.x,
                        truth.tip.y, truth.direction.x, truth.direction.y, truth.length, truth.width, truth.shown);
  }
  return finger > 0 ? rows : start + ",,,,,,,,\n";
}

}  // namespace

fs::path generate(const Options& options) {
  check(options);
  fs::path path = options.out / "truth" / "fingertips.csv";
  const fs::path masks = options.out / "truth" / "masks";
  make_room(path, options.out, masks);
  OutputFile table(path);
  table.write("file,shot,finger,tip_x,tip_y,direction_x,direction_y,length,width,shown\n");
  int started = 0;
  io::run_in_order(options.threads, [&]() -> io::Task {
    if (started == options.scenes) return {};
    return [&, number = ++started]() -> io::Finish {
      return [&, number, rows = write_scene(options, masks, number)] {
        table.write(rows);
        if (options.progress) options.progress("generating", number, options.scenes);
      };
    };
  });
  table.commit();
  return path;
}

}  // namespace ridgeq::scene
