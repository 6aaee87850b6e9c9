#include "lab/train/recipe.hpp"

#include <fmt/core.h>

#include "core/segment/weights.hpp"
#include "lab/train/examples.hpp"
#include "lab/train/segmenter/context.hpp"
#include "lab/train/segmenter/paper.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

constexpr int kSamples = 18'000;
constexpr int kMostSamples = 100'000;  // Each takes about 70 KB of memory.
constexpr int kVariants = 4;
constexpr int kScansOfAPair = 6 * kVariants;

enum Stage : std::uint8_t { kPerceptron, kClassifier, kContext, kValidation };

/// Joins in order what `make(random)` gives for each of `pairs` pairs of fingers.
template <typename Make>
auto for_pairs(const Options& options, Stage stage, int pairs, const Make& make) {
  return join_rows(options, "pairs of fingers", pairs, [&](std::size_t pair) {
    return make(synth::Random(options.seed, {0x5E6, stage, pair}));
  });
}

std::vector<LabelledScan> augmented_scans(synth::Random random) {
  const std::vector<LabelledScan> presses = make_presses(random.fork(), true);
  std::vector<LabelledScan> scans;
  for (std::size_t i = 0; i < presses.size(); ++i) {
    for (int variant = 0; variant < kVariants; ++variant)
      scans.push_back(augment(random.fork(), presses[i], presses[i ^ 1]));
  }
  return scans;
}

void validate(const Segmenter& segmenter, std::span<const LabelledScan> scans, Summary& summary) {
  for (const auto& [name, method] : {std::pair{"context", SegmentMethod::context}, {"paper", SegmentMethod::paper}}) {
    std::array<double, 2> kept{};
    std::array<double, 2> whole{1e-9, 1e-9};
    for (const LabelledScan& scan : scans) {
      const segment::Segmentation blocks = segment::segment_print(grey_view(scan.image), method, segmenter);
      if (blocks.finger.empty()) continue;
      const segment::Grid grid{blocks.covered.x, blocks.covered.y, blocks.finger.width(), blocks.finger.height()};
      const cv::Mat1b foreground = (as_mat(blocks.finger) > 0) & (as_mat(blocks.readable) > 0);
      const std::array<cv::Mat1b, 2> truth{on_blocks(scan.finger.mul(scan.clarity), grid) > 0.5F,
                                           on_blocks(scan.residue, grid) > 0.5F};
      for (std::size_t i = 0; i < truth.size(); ++i) {
        kept[i] += cv::countNonZero(truth[i] & foreground);
        whole[i] += cv::countNonZero(truth[i]);
      }
    }
    summary.figures.push_back({fmt::format("readable finger kept, {}", name), kept[0] / whole[0], 4});
    summary.figures.push_back({fmt::format("residue kept, {}", name), kept[1] / whole[1], 4});
  }
}

}  // namespace

Trained train_segmenter(const Options& options) {
  if (!options.labels.empty())
    throw Error("the segmenter learns from true masks, which only synthetic prints have; give no labels");
  const int samples = options.samples.value_or(kSamples);
  if (samples > kMostSamples) throw Error(fmt::format("give the segmenter at most {} samples", kMostSamples));
  keep_opencv_on_this_thread();
  const int pairs = enough_for(samples, kScansOfAPair);
  const int few_pairs = std::clamp(pairs / 8, 2, 40);
  synth::Random random(options.seed);

  const auto presses = [&](Stage stage, bool with_residue) {
    return for_pairs(options, stage, few_pairs, [&](synth::Random lot) { return make_presses(lot, with_residue); });
  };
  const std::vector<LabelledScan> clean = presses(kPerceptron, false);
  const segment::Perceptron perceptron = fit_perceptron(random.fork(), clean);
  const segment::Classifier classifier =
      fit_classifier(perceptron, fit_threshold(perceptron, clean), presses(kClassifier, true));

  const std::vector<BlockExample> examples = for_pairs(options, kContext, pairs, [&](synth::Random lot) {
    std::vector<BlockExample> of_pair;
    for (const LabelledScan& scan : augmented_scans(lot)) {
      if (auto example = block_example(scan, perceptron)) of_pair.push_back(std::move(*example));
    }
    return of_pair;
  });
  Trained trained;
  trained.file = {"segmenter",
                  fmt::format("A segmenter trained on {} synthetic prints, seed {}", examples.size(), options.seed),
                  {},
                  segment::kSegmenterKind,
                  pack_weights(perceptron, classifier, fit_context(random.fork(), examples, options))};

  const std::vector<LabelledScan> unseen = for_pairs(options, kValidation, few_pairs / 2, augmented_scans);
  trained.summary.figures = {{"training samples", static_cast<double>(examples.size())},
                             {"validation samples", static_cast<double>(unseen.size())},
                             {"threshold of the primary segmentation", classifier.threshold, 2}};
  validate(Segmenter::from_memory(model::write_model_file(trained.file)), unseen, trained.summary);
  return trained;
}

}  // namespace ridgeq::train
