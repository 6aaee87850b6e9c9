// Yao et al. 2015, "Fingerprint Quality Assessment Combining Blind Image Quality, Texture and Minutiae Features",
// section 3.

#include "methods/qmf/qmf.hpp"

#include <fmt/core.h>

#include "core/contactless/prepare/prepare.hpp"
#include "core/model/linear.hpp"
#include "lab/evaluate/statistics.hpp"
#include "lab/train/compared.hpp"
#include "lab/train/qmf/weighting.hpp"
#include "lab/train/recipe.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/lab/match.hpp"

namespace ridgeq::train {
namespace {

constexpr int kSamples = 8000;
constexpr int kBliindsSamples = 2400;
constexpr int kCapturesOfAFinger = 8;
constexpr int kFingersToOnePhotographed = 7;  // Odd, so that validation's every fourth finger has its share.
constexpr std::size_t kFewestExamples = 60;   // Three quarters of them must outnumber the weights.
constexpr std::size_t kAmpleExamples = 400;
constexpr double kShareBeyondEachEnd = 0.005;

int fingers_for(int samples) { return enough_for(samples, kCapturesOfAFinger); }

cv::Mat1b capture_of(synth::Options population, const synth::Finger& finger, int capture) {
  if (finger.number % kFingersToOnePhotographed != 0) return scan(population, finger, capture).image;
  population.framing = synth::Framing::fingertip;
  const synth::PhotoSample photo = photograph(population, finger, capture);
  return to_mat(prepare::make_print(photo.image.view(), photo.fingertip).print);
}

/// Captures of every quality, each with its mean score against the others of its finger.
std::vector<Example> matched_examples(const Options& options, const measures::Selection& selection) {
  const auto examples_of = [&](const synth::Options& population, const synth::Finger& finger) {
    std::vector<Example> examples;
    std::vector<match::Template> templates;
    for (int capture = 0; capture < kCapturesOfAFinger; ++capture) {
      const cv::Mat1b print = capture_of(population, finger, capture + 1);
      examples.push_back({measure(selection, grey_view(print)), 0, finger.number});
      templates.emplace_back(image_view(print));
      for (int earlier = 0; earlier < capture; ++earlier) {
        const auto share =
            static_cast<float>(compare(templates[earlier], templates[capture]) / (kCapturesOfAFinger - 1));
        examples[earlier].target += share;
        examples[capture].target += share;
      }
    }
    return examples;
  };
  const int samples = options.samples.value_or(kSamples);
  std::vector<Example> examples = sample_fingers(options, {}, fingers_for(samples), examples_of);
  examples.resize(samples);
  return examples;
}

/// 100 times the mean correlation of a print with its finger's true ridges.
float fidelity(const synth::Print& print) {
  cv::Mat1b touched(print.clarity.size(), 0);
  for (int y = 0; y < print.mask.rows; y += synth::kCell) {
    for (int x = 0; x < print.mask.cols; x += synth::kCell)
      touched(y / synth::kCell, x / synth::kCell) = print.mask(y, x);
  }
  return static_cast<float>(100 * cv::mean(print.clarity, touched)[0]);
}

/// Drops the examples that score 0 by rule, and splits the others.
Split usable(std::vector<Example>& examples, Summary& summary) {
  const std::size_t refused = std::erase_if(examples, [](const Example& example) { return example.values.empty(); });
  Split split = split_by_finger(examples);
  if (examples.size() < kFewestExamples || split.validation.empty() || split.training.empty()) {
    throw Error(fmt::format("{} captures with mates can be measured; give at least {}, of four fingers or more{}",
                            examples.size(), kFewestExamples,
                            summary.notes.empty() ? "" : " (" + summary.notes.back() + ")"));
  }
  summary.figures = {{"samples", static_cast<double>(examples.size())},
                     {"samples that cannot be measured", static_cast<double>(refused)}};
  return split;
}

std::vector<double> predictions(const Correlations::Line& line, std::span<const Example> examples) {
  std::vector<double> values;
  for (const Example& example : examples) values.push_back(line(example));
  return values;
}

Figure validation_figure(const Correlations::Line& line, std::span<const Example> validation) {
  std::vector<double> targets;
  for (const Example& example : validation) targets.push_back(example.target);
  return {"Pearson correlation on unseen fingers", evaluate::pearson(predictions(line, validation), targets), 4};
}

/// The paper stretches each database's values over 0 to 100. A model must fix the range once, so it takes that of its
/// examples, but for outliers.
Correlations::Line stretched(Correlations::Line line, std::span<const Example> examples) {
  std::vector<double> values = predictions(line, examples);
  std::ranges::sort(values);
  const double low = evaluate::quantile(values, kShareBeyondEachEnd);
  const double high = evaluate::quantile(values, 1 - kShareBeyondEachEnd);
  if (!(high > low))
    throw Error("the captures' features do not differ, so there is nothing to learn; give captures of mixed quality");
  line.bias = (line.bias - low) * 100 / (high - low);
  for (double& weight : line.weights) weight *= 100 / (high - low);
  return line;
}

std::vector<Importance> importance_of(std::span<const double> weights, const std::vector<MeasureName>& names) {
  double total = 0;
  for (const double weight : weights) total += std::abs(weight);
  std::vector<Importance> importance;
  for (const MeasureName& name : names) importance.push_back({name.name, std::abs(weights[importance.size()]) / total});
  return importance;
}

}  // namespace

Trained train_qmf(const Options& options) {
  if (!options.labels.empty()) throw Error("qmf learns from comparisons, not from labels; give a table of those");
  std::vector<MeasureName> names = measures::names_of("qmf", "1");
  names.resize(measures::qmf::kFeatures);
  const measures::Selection selection(names);
  const bool synthetic = options.comparisons.empty();
  Summary summary;
  std::vector<Example> examples =
      synthetic ? matched_examples(options, selection) : compared_examples(options, selection, summary);
  const auto [training, validation] = usable(examples, summary);
  if (examples.size() < kAmpleExamples) {
    summary.notes.push_back(fmt::format("{} samples are few for {} weights; trust only the figure for unseen fingers",
                                        examples.size(), names.size()));
  }

  const Correlations all(examples), part(training);
  const std::vector<double> weights = evolve_weights(all, options.seed);
  summary.figures.push_back({"Pearson correlation, genetic algorithm", all.pearson(weights), 6});
  summary.figures.push_back({"Pearson correlation, least squares", all.pearson(all.least_squares()), 6});
  summary.figures.push_back(validation_figure(part.line_of(evolve_weights(part, options.seed)), validation));
  summary.importance = importance_of(weights, names);

  const Correlations::Line line = stretched(all.line_of(weights), examples);
  const std::string description = fmt::format("QMF, weighted on the mated scores of {} {} captures, seed {}",
                                              examples.size(), synthetic ? "synthetic" : "given", options.seed);
  return {{"qmf", description, names, model::kLinearKind, model::pack_linear(line.bias, line.weights)}, summary};
}

// Saad et al. fit one elliptical distribution to statistics and opinion scores together, and predict the likeliest
// score. That is the least-squares line.
Trained train_bliinds(const Options& options) {
  if (!options.labels.empty()) throw Error("bliinds is trained on synthetic samples only; leave out the labels");
  const std::vector<MeasureName> names = measures::names_of("bliinds", "1");
  const measures::Selection selection(names);
  const auto examples_of = [&](const synth::Options& population, const synth::Finger& finger) {
    std::vector<Example> examples;
    for (int capture = 1; capture <= kCapturesOfAFinger; ++capture) {
      const synth::PrintSample print = scan(population, finger, capture);
      examples.push_back({measure(selection, print), fidelity(print), finger.number});
    }
    return examples;
  };
  std::vector<Example> examples =
      sample_fingers(options, {}, fingers_for(options.samples.value_or(kBliindsSamples)), examples_of);
  Summary summary;
  const auto [training, validation] = usable(examples, summary);
  const Correlations correlations(training);
  const Correlations::Line line = correlations.line_of(correlations.least_squares());
  summary.figures.insert(summary.figures.end(), {validation_figure(line, validation), {"bias", line.bias, 4}});
  for (std::size_t i = 0; i < names.size(); ++i) summary.figures.push_back({names[i].name, line.weights[i], 4});
  return {{"bliinds", fmt::format("BLIINDS, retrained on {} synthetic prints, seed {}", training.size(), options.seed),
           names, model::kLinearKind, model::pack_linear(line.bias, line.weights)},
          summary};
}

}  // namespace ridgeq::train
