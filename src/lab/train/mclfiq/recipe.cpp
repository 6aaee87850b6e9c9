// Priesnitz et al., "MCLFIQ: Mobile Contactless Fingerprint Image Quality", section V.

#include <fmt/core.h>

#include "lab/train/mclfiq/labelled.hpp"
#include "lab/train/mclfiq/random_forest.hpp"
#include "lab/train/recipe.hpp"

namespace ridgeq::train {
namespace {

constexpr int kSamples = 40'000;
constexpr int kCapturesOfAFinger = 10;
constexpr synth::Range kLowPreset{0, 33};
constexpr synth::Range kHighPreset{66, 100};

std::vector<Example> synthetic_examples(const Options& options, const measures::Selection& selection) {
  const int samples = options.samples.value_or(kSamples);
  const auto examples_of = [&](synth::Options population, const synth::Finger& finger) {
    population.framing = synth::Framing::fingertip;
    std::vector<Example> examples;
    for (int capture = 1; capture <= kCapturesOfAFinger; ++capture) {
      const bool high = capture % 2 == 0;
      population.quality = high ? kHighPreset : kLowPreset;
      examples.push_back({measure(selection, photograph(population, finger, capture), Preparation::mclfiq),
                          high ? 1.F : 0.F, finger.number});
    }
    return examples;
  };
  std::vector<Example> examples = sample_fingers(options, {}, enough_for(samples, kCapturesOfAFinger), examples_of);
  examples.resize(samples);
  return examples;
}

struct ForestClassifier {
  ForestClassifier(std::span<const Example> examples, const std::vector<MeasureName>& names, const Options& options)
      : grown(grow_forest(examples, {}, options)),
        file{"mclfiq", "", names, model::kForestKind, model::pack_forest(grown.forest, names.size())},
        model(Model::from_memory(model::write_model_file(file))) {}

  [[nodiscard]] bool disputes(const Example& example) const {
    const std::vector<double> values(example.values.begin(), example.values.end());
    return (!values.empty() && model.score(values) >= 50) != (example.target == 1);
  }

  [[nodiscard]] double error(std::span<const Example> examples) const {
    const auto errors = std::ranges::count_if(examples, [&](const Example& example) { return disputes(example); });
    return static_cast<double>(errors) / static_cast<double>(examples.size());
  }

  GrownForest grown;
  model::ModelFile file;
  Model model;  ///< Read back from the file, so that the errors are those of what ships.
};

}  // namespace

Trained train_mclfiq(const Options& options) {
  const std::vector<MeasureName> names = measures::names_of("iso", "2.3");
  const bool synthetic = options.labels.empty();
  Summary summary;
  const auto report = [&](const char* name, auto value) {
    summary.figures.push_back({name, static_cast<double>(value), std::is_integral_v<decltype(value)> ? 0 : 4});
  };

  const measures::Selection selection(names);
  const std::vector<Example> examples =
      synthetic ? synthetic_examples(options, selection) : labelled_examples(options, selection, summary);
  auto [training, validation] = split_by_finger(examples);
  const auto refused = [&](float target) {
    return std::ranges::count_if(examples, [&](const Example& e) { return e.values.empty() && e.target == target; });
  };
  report("training samples", training.size());
  report("validation samples", validation.size());
  report("low samples that cannot be measured", refused(0));
  report("high samples that cannot be measured", refused(1));

  const ForestClassifier first(training, names, options);
  report("training error", first.error(training));
  report("out-of-bag error", first.grown.out_of_bag_error);
  report("validation error", first.error(validation));

  // A preset only makes a sample likely to be good or poor. A user's own labels stand.
  if (synthetic) {
    std::array<int, 2> relabelled{};
    for (Example& example : validation) {
      if (!first.disputes(example)) continue;
      example.target = 1 - example.target;
      ++relabelled.at(static_cast<std::size_t>(example.target));
    }
    report("relabelled as low", relabelled[0]);
    report("relabelled as high", relabelled[1]);
  }
  training.insert(training.end(), validation.begin(), validation.end());
  ForestClassifier last(training, names, options);
  report("final training error", last.error(training));
  report("final out-of-bag error", last.grown.out_of_bag_error);

  for (std::size_t i = 0; i < names.size(); ++i)
    summary.importance.push_back({names[i].name, last.grown.importance[i]});
  last.file.description = fmt::format("MCLFIQ's recipe on {} {}, seed {}", training.size(),
                                      synthetic ? "synthetic photos" : "labelled samples", options.seed);
  return {std::move(last.file), std::move(summary)};
}

}  // namespace ridgeq::train
