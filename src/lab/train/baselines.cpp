// The two baselines of Priesnitz et al., "MCLFIQ: Mobile Contactless Fingerprint Image Quality", section V-E.

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/ml.hpp>

#include "core/model/linear.hpp"
#include "core/model/support_vectors.hpp"
#include "lab/evaluate/statistics.hpp"
#include "lab/train/examples.hpp"
#include "lab/train/recipe.hpp"

namespace ridgeq::train {
namespace {

constexpr int kCapturesOfAFinger = 8;

constexpr int kSharpnessSamples = 1000;
constexpr double kShareBelowFullScore = 0.99;

constexpr int kBrisqueSamples = 3000;
constexpr int kMostBrisqueSamples = 50'000;  // Fitting takes time with the square of their number, or more.
constexpr double kStepsInADeviation = 32;    // A byte then spans four deviations either way.
constexpr double kGammaInDeviations = 0.02;
constexpr double kCost = 60;
constexpr double kTolerance = 5;  // Errors of up to so many points cost nothing, which keeps the vectors few.

/// Photos of every quality that can be measured, with the generator's parameter as the target.
std::vector<Example> graded_photos(const Options& options, const std::vector<MeasureName>& names, int samples) {
  if (!options.labels.empty())
    throw Error(fmt::format("{} is trained on synthetic samples only; leave out the labels", options.model));
  const measures::Selection selection(names);
  const auto examples_of = [&](synth::Options population, const synth::Finger& finger) {
    population.framing = synth::Framing::fingertip;
    std::vector<Example> examples;
    for (int capture = 1; capture <= kCapturesOfAFinger; ++capture) {
      const synth::PhotoSample photo = photograph(population, finger, capture);
      examples.push_back(
          {measure(selection, photo, Preparation::filtered), static_cast<float>(photo.quality), finger.number});
    }
    return examples;
  };
  std::vector<Example> examples = sample_fingers(options, {}, enough_for(samples, kCapturesOfAFinger), examples_of);
  examples.resize(samples);
  std::erase_if(examples, [](const Example& example) { return example.values.empty(); });
  return examples;
}

std::vector<double> values_of(const Example& example) { return {example.values.begin(), example.values.end()}; }

std::vector<double> column_of(std::span<const Example> examples, std::size_t measure) {
  std::vector<double> column;
  for (const Example& example : examples) column.push_back(example.values[measure]);
  return column;
}

/// How well a model's scores follow the generator's parameter.
void report_agreement(Summary& summary, const model::ModelFile& file, std::span<const Example> examples) {
  const Model model = Model::from_memory(model::write_model_file(file));
  std::vector<double> scores, targets;
  double squares = 0;
  for (const Example& example : examples) {
    squares += std::pow(scores.emplace_back(model.score(values_of(example))) - targets.emplace_back(example.target), 2);
  }
  const auto count = static_cast<double>(examples.size());
  summary.figures.insert(summary.figures.end(),
                         {{"validation samples", count},
                          {"Spearman correlation with the parameter",
                           evaluate::pearson(evaluate::ranks_of(scores), evaluate::ranks_of(targets)), 3},
                          {"root mean square error", std::sqrt(squares / count), 1}});
}

model::SupportVectors fit_support_vectors(std::span<const Example> examples) {
  model::SupportVectors regressor;
  const auto measures = static_cast<int>(examples[0].values.size());
  for (int measure = 0; measure < measures; ++measure) {
    const evaluate::Spread spread = evaluate::spread_of(column_of(examples, measure));
    regressor.centres.push_back(static_cast<float>(spread.mean));
    regressor.scales.push_back(spread.deviation > 0 ? static_cast<float>(kStepsInADeviation / spread.deviation) : 0);
  }
  regressor.gamma = kGammaInDeviations / (kStepsInADeviation * kStepsInADeviation);

  cv::Mat1f places(static_cast<int>(examples.size()), measures), targets(places.rows, 1);
  for (int row = 0; row < places.rows; ++row) {
    std::ranges::copy(regressor.place_of(values_of(examples[row])), places[row]);
    targets(row) = examples[row].target;
  }
  const cv::Ptr<cv::ml::SVM> svm = cv::ml::SVM::create();
  svm->setType(cv::ml::SVM::EPS_SVR);
  svm->setGamma(regressor.gamma);
  svm->setC(kCost);
  svm->setP(kTolerance);
  svm->setTermCriteria({cv::TermCriteria::MAX_ITER | cv::TermCriteria::EPS, 10'000'000, 0.01});
  svm->train(places, cv::ml::ROW_SAMPLE, targets);

  cv::Mat1d weights;
  cv::Mat1i rows;
  regressor.bias = static_cast<float>(-svm->getDecisionFunction(0, weights, rows));
  regressor.weights.assign(weights.begin(), weights.end());
  const cv::Mat1f vectors = svm->getSupportVectors();
  for (const int row : rows) regressor.vectors.insert(regressor.vectors.end(), vectors[row], vectors[row] + measures);
  return regressor;
}

}  // namespace

Trained train_sharpness(const Options& options) {
  const std::vector<MeasureName> names = measures::names_of("sharpness", "1");
  const auto [training, validation] =
      split_by_finger(graded_photos(options, names, options.samples.value_or(kSharpnessSamples)));
  std::vector<double> shares = column_of(training, 0);
  std::ranges::sort(shares);
  const double full = evaluate::quantile(shares, kShareBelowFullScore);

  Trained trained = {
      {"sharpness",
       fmt::format("Share of edge pixels, scaled on {} synthetic photos, seed {}", training.size(), options.seed),
       names, model::kLinearKind, model::pack_linear(0, {100 / full})},
      {}};
  trained.summary.figures = {{"training samples", static_cast<double>(training.size())},
                             {"share of edges that scores 100", full, 4}};
  report_agreement(trained.summary, trained.file, validation);
  return trained;
}

Trained train_brisque(const Options& options) {
  const int samples = options.samples.value_or(kBrisqueSamples);
  if (samples > kMostBrisqueSamples)
    throw Error(fmt::format("brisque takes at most {} samples; ask for fewer", kMostBrisqueSamples));
  const std::vector<MeasureName> names = measures::names_of("brisque", "2");
  const auto [training, validation] = split_by_finger(graded_photos(options, names, samples));
  const model::SupportVectors regressor = fit_support_vectors(training);

  Trained trained = {
      {"brisque", fmt::format("BRISQUE, retrained on {} synthetic photos, seed {}", training.size(), options.seed),
       names, model::kSupportVectorKind, pack_support_vectors(regressor)},
      {}};
  trained.summary.figures = {{"training samples", static_cast<double>(training.size())},
                             {"support vectors", static_cast<double>(regressor.weights.size())}};
  report_agreement(trained.summary, trained.file, validation);
  return trained;
}

}  // namespace ridgeq::train
