#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/model/calibrated_network.hpp"
#include "io/files.hpp"
#include "lab/train/utility/fit.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"
#include "support/scratch.hpp"
#include "support/training.hpp"

namespace ridgeq::train {
namespace {

using match::plain::PlainMinutia;
using test::figure;
using testing::HasSubstr;

Model model_of(const model::CalibratedNetwork& networks) {
  return Model::from_memory(model::write_model_file(
      {"", "", {{"utility", "2", "Ridges_Area"}}, model::kNetworkKind, pack_calibrated_network(networks)}));
}

TEST(Network, PredictsAsWorkedOutOnPaper) {
  // The input is (asinh(x) - 1) / 2 = 0.5, the unit's sum 0.75, the unit 1, and the output 1 - 3 + 2. That is a quarter
  // of the way from the knot of 50 to that of 100. The classifier's odds are 4 to 1.
  model::CalibratedNetwork networks{{{1}, {2}, {1, 0.25F}, {2, -3, 2}}, {-5, -1, 3}, {{}, {}, {}, {std::log(4.F)}}};
  const auto predict = [&](double measure) { return model_of(networks).predict(std::array{measure}); };
  EXPECT_NEAR(predict(std::sinh(2.0)), 62.5 * 0.8, 1e-3);
  EXPECT_EQ(predict(1e6), predict(1e9));
  networks.knots = {1, 2};
  EXPECT_EQ(predict(std::sinh(2.0)), 0);
  networks.knots = {-2, -1};
  EXPECT_NEAR(predict(std::sinh(2.0)), 80, 1e-3);

  networks.knots = {1, 1};
  EXPECT_THAT(test::error_of([&] { model_of(networks); }), HasSubstr("does not rise"));
  networks.utility.last.pop_back();
  EXPECT_THAT(test::error_of([&] { model_of(networks); }), HasSubstr("do not fit together"));
}

TEST(EdgeScore, CountsTheEdgesOfATurnedAndStretchedCopy) {
  synth::Random random(3);
  const auto scatter = [&] {
    std::vector<PlainMinutia> points(12);  // All within an edge's length of each other.
    for (PlainMinutia& point : points)
      point = {{random.within(40), random.within(40)}, unit(Vector{random.normal(), random.normal()})};
    return points;
  };
  const std::vector<PlainMinutia> points = scatter();
  const auto moved = [&](float stretch) {
    const Vector turn{0.96F, 0.28F};
    std::vector<PlainMinutia> copy = points;
    for (PlainMinutia& point : copy) point = {stretch * (turn * point.at) + Vector{90, 5}, turn * point.direction};
    return copy;
  };
  EXPECT_EQ(match::plain::edge_score(points, moved(1.06F)), 12 * 11 / 2);
  EXPECT_LT(match::plain::edge_score(points, moved(1.5F)), 4);
  EXPECT_LT(match::plain::edge_score(points, scatter()), 4);
  EXPECT_EQ(match::plain::edge_score(points, {}), 0);
}

TEST(FitToPairs, DoesNotCreditAMeasureWithItsSitesLuck) {
  synth::Random random(2);
  Cohort cohort;
  cohort.fingers_of_a_site = 100;
  // The second measure tells the two sites apart and nothing else.
  for (int finger = 0; finger < 200; ++finger) {
    const float site = finger < 100 ? -1 : 1;
    const float quality = random.normal();
    const auto add = [&] { return cohort.add(std::array{quality, site + random.normal(0, 0.5F)}, finger); };
    cohort.mated.push_back({quality + site, add(), add()});
  }
  const auto share_of_the_second = [&] {
    nn::DenseNetwork network = fresh_network(random.fork(), cohort.rows(2), 0, 1);
    fit_to_pairs(random, cohort, {levels_of(cohort, kLevelShares), {.steps = 600, .pull = 0.01F}}, network);
    return importance_of(network, cohort, std::vector<MeasureName>(2))[1].share;
  };
  const double with_sites = share_of_the_second();
  cohort.fingers_of_a_site = INT_MAX;
  EXPECT_LT(with_sites, 0.8 * share_of_the_second());
}

TEST(FitToPairs, FindsTheMeasureThatLimitsAPair) {
  synth::Random random(2);
  Cohort cohort;
  for (std::uint32_t pair = 0; pair < 500; ++pair) {
    const std::array values{random.normal(), random.normal(), random.normal(), random.normal()};
    cohort.mated.push_back({std::min(values[1], values[3]), cohort.add(std::span(values).first(2), 0),
                            cohort.add(std::span(values).last(2), 0)});
  }
  nn::DenseNetwork network = fresh_network(random.fork(), cohort.rows(2), 4, 1);
  fit_to_pairs(random, cohort, {levels_of(cohort, std::array{0.1, 0.5}), {.steps = 400, .pull = 0.01F}}, network);
  EXPECT_LT(regret_of(outputs_for(network, cohort), cohort), 0.03);
  EXPECT_GT(importance_of(network, cohort, std::vector<MeasureName>(2))[1].share, 0.9);
}

TEST(DefaultRecipe, DoesNotDependOnTheThreads) {
  const test::Scratch scratch;
  std::vector<std::vector<std::uint8_t>> files;
  for (const int threads : {1, 2}) {
    Options options;
    options.model = "default";
    options.out = scratch.path("model.rqm");
    options.samples = 80;
    options.threads = threads;
    EXPECT_EQ(figure(train(options), "mated pairs"), 280);
    files.push_back(read_file(options.out));
  }
  EXPECT_EQ(files[0], files[1]);
}

TEST(OwnSensor, LearnsWhatTheUsersMatcherMinds) {
  const test::Scratch scratch;
  std::filesystem::create_directory(scratch.path("prints"));
  synth::Options population;
  population.seed = 405;
  population.sensor = synth::Sensor::optical;
  population.quality = {60, 100};
  // This matcher fails on strong prints, however good.
  std::string table = "probe,reference,score\n";
  for (int number = 1; number <= 15; ++number) {
    const synth::Finger finger = make_finger(population, number);
    std::vector<double> contrasts;
    for (int capture = 0; capture < 4; ++capture) {
      const synth::Print print = scan(population, finger, capture + 1, &finger.master);
      write_file(scratch.path(fmt::format("prints/{}_{}.png", number, capture)),
                 encode_png(image_view(print.image), 500));
      cv::Scalar mean;
      cv::Scalar deviation;
      cv::meanStdDev(print.image, mean, deviation, print.mask);
      contrasts.push_back(deviation[0]);
      for (int mate = 0; mate < capture; ++mate)
        table += fmt::format("{0}_{1}.png,{0}_{2}.png,{3}\n", number, mate, capture,
                             255 - std::max(contrasts[mate], contrasts[capture]));
    }
  }
  Options options;
  options.model = "default";
  options.input = Input::print;
  options.out = scratch.path("mine.rqm");
  options.captures = scratch.path("prints");
  options.comparisons = scratch.write("pairs.csv", table);
  const Summary compared = train(options);
  EXPECT_EQ(figure(compared, "mated pairs"), 90);
  EXPECT_LT(figure(compared, "regret of yours, on held-out fingers"),
            figure(compared, "regret of the shipped model") - 0.1);
  EXPECT_THAT(compared.verdict, HasSubstr("model beat"));
  EXPECT_EQ(Model::from_file(options.out).measures(), Model::built_in().for_prints().measures());

  options.comparisons.clear();
  scratch.write("prints/16_1.png", "not a picture");
  const Summary alone = train(options);
  EXPECT_EQ(figure(alone, "fingers"), 15);
  EXPECT_EQ(alone.unread, 1);

  options.out = scratch.path("prints/1_1.png");
  EXPECT_THAT(test::error_of([&] { train(options); }), HasSubstr("is an input"));
  options.out = scratch.path("mine.rqm");
  options.captures = std::filesystem::path(scratch.write("few/1_1.png", "")).parent_path();
  EXPECT_THAT(test::error_of([&] { train(options); }), HasSubstr("give at least 5"));
}

}  // namespace
}  // namespace ridgeq::train
