#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/contactless/prepare/prepare.hpp"
#include "io/files.hpp"
#include "lab/evaluate/statistics.hpp"
#include "lab/train/qmf/weighting.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"
#include "support/scratch.hpp"
#include "support/training.hpp"

namespace ridgeq::train {
namespace {

using test::figure;
using testing::HasSubstr;

/// 36 measures of all sizes that nearly repeat each other, as the features do. The target is 7 + 3 a - 2 b plus noise.
std::vector<Example> alike_examples(float noise) {
  synth::Random random(5);
  std::vector<Example> examples(500);
  for (Example& example : examples) {
    float value = random.normal();
    for (int k = 0; k < 36; ++k)
      example.values.push_back((value += random.normal(0, 0.1F)) * (k % 3 == 2 ? 1000.F : 1));
    example.target = 7 + 3 * example.values[0] - 2 * example.values[1] + random.normal(0, noise);
  }
  return examples;
}

double prediction(const Model& model, const cv::Mat1b& print) {
  const std::vector<float> values = measure(measures::Selection(model.measures()), grey_view(print));
  return values.empty() ? 0 : model.predict(std::vector<double>(values.begin(), values.end()));
}

TEST(Weighting, BothWaysRecoverAnExactLine) {
  const Correlations correlations(alike_examples(0));
  for (const std::vector<double>& weights : {correlations.least_squares(), evolve_weights(correlations, 1)}) {
    const Correlations::Line line = correlations.line_of(weights);
    EXPECT_NEAR(line.bias, 7, 1e-3);
    for (int k = 0; k < 36; ++k) EXPECT_NEAR(line.weights[k], k == 0 ? 3 : k == 1 ? -2 : 0, 2e-3);
  }
}

TEST(Weighting, TheSearchReachesTheLeastSquaresOptimum) {
  std::vector<Example> examples = alike_examples(1);
  for (Example& example : examples) example.values.insert(example.values.end(), {4, example.values[0]});  // Of no use.
  const Correlations correlations(examples);
  const double optimum = correlations.pearson(correlations.least_squares());
  const std::vector<double> weights = evolve_weights(correlations, 2);
  EXPECT_EQ(weights, evolve_weights(correlations, 2));
  EXPECT_NE(weights, evolve_weights(correlations, 3));

  std::vector<double> sums, targets;
  for (const Correlations::Line line = correlations.line_of(weights); const Example& example : examples) {
    sums.push_back(line(example));
    targets.push_back(example.target);
  }
  EXPECT_NEAR(evaluate::pearson(sums, targets), optimum, 1e-7);
}

TEST(QmfRecipe, LearnsFromSyntheticMatches) {
  const test::Scratch scratch;
  Options options;
  options.model = "qmf";
  options.out = scratch.path("qmf.rqm");
  options.samples = 80;
  const Summary summary = train(options);
  EXPECT_NEAR(figure(summary, "Pearson correlation, genetic algorithm"),
              figure(summary, "Pearson correlation, least squares"), 1e-6);
  EXPECT_EQ(Model::from_file(options.out).measures(), Model::built_in("qmf").measures());
}

TEST(QmfRecipe, LearnsFromTheUsersComparisons) {
  // A matcher that likes whatever the shipped model dislikes, and names templates in place of images.
  const test::Scratch scratch;
  const Model shipped = Model::built_in("qmf");
  synth::Options population;
  population.quality = {40, 100};
  std::vector<cv::Mat1b> prints;
  std::string table = "probe;reference;score\nabsent_1.xyt;absent_2.xyt;5\n";
  std::filesystem::create_directories(scratch.path("captures/deep"));
  for (int number = 1; number <= 8; ++number) {
    const synth::Finger finger = make_finger(population, number);
    for (int capture = 1; capture <= 8; ++capture) {
      const cv::Mat1b& print = prints.emplace_back(scan(population, finger, capture).image);
      write_file(scratch.path(fmt::format("captures/deep/{}_{}.png", number, capture)),
                 encode_png(image_view(print), 500));
      for (int earlier = 1; earlier < capture; ++earlier) {
        table += fmt::format("{0}_{1}.xyt;{0}_{2}.xyt;", number, earlier, capture);
        table += fmt::format(
            "{}\n", 300 - prediction(shipped, print) - prediction(shipped, prints.end()[earlier - capture - 1]));
      }
    }
  }
  Options options;
  options.model = "qmf";
  options.out = scratch.path("mine.rqm");
  options.comparisons = scratch.write("pairs.csv", table);
  options.input = Input::print;
  EXPECT_THAT(test::error_of([&] { train(options); }), HasSubstr("holds none of the captures"));

  options.captures = scratch.path("captures");
  const Summary summary = train(options);
  EXPECT_EQ(summary.unread, 2);
  const Model mine = Model::from_file(options.out);
  std::vector<double> before, after;
  for (const cv::Mat1b& print : prints) {
    before.push_back(prediction(shipped, print));
    after.push_back(prediction(mine, print));
  }
  EXPECT_LT(evaluate::pearson(before, after), -0.8);

  options.out = options.comparisons;
  EXPECT_THAT(test::error_of([&] { train(options); }), HasSubstr("is an input"));
  options.model = "mclfiq";
  EXPECT_THAT(test::error_of([&] { train(options); }), HasSubstr("not trained on comparisons"));
}

TEST(QmfModel, RanksPrintsAndPhotosByQuality) {
  const Model model = Model::built_in("qmf");
  synth::Options good, poor;
  good.seed = poor.seed = 77;
  good.framing = poor.framing = synth::Framing::fingertip;
  good.quality = {90, 100};
  poor.quality = {0, 10};
  for (int number = 1; number <= 4; ++number) {
    const synth::Finger finger = make_finger(good, number);
    const auto of_photo = [&](const synth::Options& options) {
      const synth::PhotoSample photo = photograph(options, finger, 1);
      return prediction(model, to_mat(prepare::make_print(photo.image.view(), photo.fingertip).print));
    };
    EXPECT_GT(prediction(model, scan(good, finger, 1).image), prediction(model, scan(poor, finger, 1).image));
    EXPECT_GT(of_photo(good), 50);
    EXPECT_LT(of_photo(poor), 45);
  }
}

}  // namespace
}  // namespace ridgeq::train
