#pragma once

// How the tests and benchmarks/locate.cpp judge the locator.

#include <filesystem>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>

#include "core/contactless/locate/locate.hpp"
#include "core/image/sampling.hpp"
#include "io/table.hpp"
#include "lab/synth/scene/truth.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"
#include "support/reading.hpp"

namespace ridgeq::test {

/// Intersection over union.
inline double overlap(const locate::Fingertip& found, const cv::Mat1b& truth) {
  constexpr int kFractionBits = 4;
  std::vector<cv::Point> corners;
  for (const cv::Point2f point : as_points(found.outline)) corners.emplace_back(point * (1 << kFractionBits));
  cv::Mat1b mask = cv::Mat1b::zeros(truth.size());
  cv::fillPoly(mask, std::vector<std::vector<cv::Point>>{corners}, 255, cv::LINE_8, kFractionBits);
  return static_cast<double>(cv::countNonZero(mask & truth)) / cv::countNonZero(mask | truth);
}

/// The scene of that number, drawn again while a fingertip is so near the frame's edge that its count is in doubt.
inline scene::Scene clear_scene(scene::Shot shot, int number, cv::Size size, bool careful = false) {
  constexpr std::uint64_t kSeed = 1000;  // Training uses 1.
  scene::Random random(kSeed, {static_cast<std::uint64_t>(shot), static_cast<std::uint64_t>(number)});
  while (true) {
    scene::Scene scene = make_scene(random, shot, size, careful);
    if (std::ranges::any_of(true_fingertips(scene), &scene::TrueFingertip::doubtful)) continue;
    if (shot != scene::Shot::four_fingers || counted_fingertips(scene).size() == 4) return scene;
  }
}

struct SceneFigures {
  int scenes = 0;
  int right_counts = 0;
  // The rest are sums over the fingertips of those scenes, paired in order.
  int fingertips = 0;
  double overlap = 0;
  double axis_degrees = 0;
  double width_error = 0;  ///< As a share of the true width.
};

inline SceneFigures score_scenes(scene::Shot shot, int count, cv::Size size, bool careful = false) {
  SceneFigures figures{.scenes = count};
  for (int number = 0; number < count; ++number) {
    const scene::Scene scene = clear_scene(shot, number, size, careful);
    const std::vector<scene::TrueFingertip> truths = counted_fingertips(scene);
    const std::vector<locate::Fingertip> found = locate::find_fingertips(image_view(render(scene)));
    if (found.size() != truths.size()) continue;
    ++figures.right_counts;
    for (std::size_t i = 0; i < found.size(); ++i, ++figures.fingertips) {
      figures.overlap += overlap(found[i], true_mask(scene, truths[i].limb, scene.frame, true) > 0.5);
      figures.axis_degrees +=
          std::acos(std::min(1.F, as_point(found[i].direction).dot(truths[i].direction))) / scene::kDegree;
      figures.width_error += std::abs(found[i].width / truths[i].width - 1);
    }
  }
  return figures;
}

struct ExpectedCount {
  std::string photo;  ///< Under the folder `photos` of the real data.
  std::size_t fingertips = 0;
};

inline std::vector<ExpectedCount> expected_counts() {
  io::TableReader table(RIDGEQ_SOURCE_DIR "/tests/locate/expected_counts.csv", {{"photo"}});
  std::vector<ExpectedCount> counts;
  while (table.next()) counts.push_back({std::string(table.text(0)), static_cast<std::size_t>(*table.number(1))});
  return counts;
}

/// With the mask that the photo's authors drew, or 0 unless exactly one fingertip is found.
inline double overlap_with_authors(const std::filesystem::path& photos, const std::string& stem) {
  const auto found = locate::find_fingertips(read_capture(photos / "masked" / (stem + ".jpg")).view());
  const Capture mask = read_capture(photos / "masked" / (stem + "-fingertip.png"));
  return found.size() == 1 ? overlap(found[0], upright_mat(mask.view()) > 127) : 0;
}

/// The nearest that the real data comes to close-ups of four fingers: the fingers of six photos of whole hands, cut
/// out.
inline std::vector<cv::Mat3b> four_finger_cuttings(const std::filesystem::path& photos) {
  const std::vector<std::pair<std::string, cv::Rect2f>> parts{{"closed", {0, 0, 0.75F, 0.36F}},
                                                              {"palm-dark-1", {0.28F, 0, 0.72F, 0.42F}},
                                                              {"palm-good-1", {0.28F, 0, 0.72F, 0.46F}},
                                                              {"palm-blur-1", {0.3F, 0.02F, 0.7F, 0.5F}},
                                                              {"palm-glare-1", {0.2F, 0.05F, 0.8F, 0.5F}},
                                                              {"wholehand-a", {0.2F, 0.46F, 0.45F, 0.24F}}};
  std::vector<cv::Mat3b> cuttings;
  for (const auto& [stem, part] : parts) {
    const Capture photo = read_capture(photos / "hands" / (stem + ".jpg"));
    const cv::Size2f size(photo.view().upright_width(), photo.view().upright_height());
    cuttings.push_back(to_mat(sample_rgb(photo.view(), {{part.x * size.width, part.y * size.height}},
                                         size_of(cv::Size2f(part.width * size.width, part.height * size.height)))));
  }
  return cuttings;
}

/// In how many of its eight turns and mirror images the picture gives `count` fingertips.
inline int right_in_turns(ImageView view, std::size_t count) {
  int right = 0;
  for (int code = 1; code <= 8; ++code) {
    view.orientation = static_cast<Orientation>(code);
    right += locate::find_fingertips(view).size() == count;
  }
  return right;
}

}  // namespace ridgeq::test
