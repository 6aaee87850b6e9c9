#include "ridgeq/lab/train.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "io/table.hpp"
#include "ridgeq/assess.hpp"
#include "support/scratch.hpp"
#include "support/shared_data.hpp"
#include "support/training.hpp"

namespace ridgeq::train {
namespace {

using test::figure;
using testing::HasSubstr;

TEST(Mclfiq, ASmallRunLearnsThePresetsWhateverTheThreads) {
  const test::Scratch scratch;
  Options options;
  options.out = scratch.path("one.rqm");
  options.importance = scratch.path("importance.csv");
  options.samples = 80;
  options.threads = 1;
  const Summary summary = train(options);
  EXPECT_EQ(figure(summary, "training samples"), 60);
  EXPECT_EQ(figure(summary, "validation samples"), 20);
  EXPECT_LE(figure(summary, "validation error"), 0.2);
  EXPECT_NEAR(figure(summary, "relabelled as low") + figure(summary, "relabelled as high"),
              20 * figure(summary, "validation error"), 1e-9);

  io::TableReader table(options.importance, {{"measure"}, {"importance"}});
  std::vector<double> shares;
  while (table.next()) shares.push_back(*table.number(1));
  EXPECT_EQ(shares.size(), 69);
  EXPECT_NEAR(std::accumulate(shares.begin(), shares.end(), 0.0), 1, 0.001);

  const Model model = Model::open(options.out);
  EXPECT_GT(test::mean_score(model, {80, 100}, 10), test::mean_score(model, {0, 20}, 10) + 55);

  options.out = scratch.path("two.rqm");
  options.threads = 2;
  train(options);
  EXPECT_EQ(read_file(scratch.path("one.rqm")), read_file(options.out));
}

TEST(Mclfiq, TheShippedModelFitsTodaysPreparationAndGenerator) {
  const Model model = Model::built_in("mclfiq");
  EXPECT_LE(model.to_bytes().size(), 300'000);
  EXPECT_GT(test::mean_score(model, {66, 100}, 10), 80);
  EXPECT_LT(test::mean_score(model, {0, 33}, 10), 20);
}

TEST(Mclfiq, RanksRealGoodPhotosAboveBlurredOnes) {
  SKIP_WITHOUT_SHARED_DATA();
  const Model model = Model::built_in("mclfiq");
  std::map<std::string, std::vector<int>> scores;
  for (const auto& file : std::filesystem::directory_iterator(test::shared_data() / "photos" / "labelled-a")) {
    const std::string label = file.path().stem().string().substr(0, 4);
    if (label != "good" && label != "blur") continue;
    scores[label].push_back(assess(read_file(file.path()), model).front().score.value_or(0));
  }
  int right = 0;
  for (const int good : scores["good"]) {
    for (const int blurred : scores["blur"]) right += good > blurred ? 1 : 0;
  }
  EXPECT_GE(right, 0.9 * 15);
}

TEST(Labels, AUsersOwnLabelsAreLearntAndBadFilesNoted) {
  const test::Scratch scratch;
  std::string table = "My survey\nFile;Label\nmissing_1.png;good\n";
  synth::Options prints;
  prints.kind = synth::Kind::print;
  prints.fingers = 12;
  prints.captures = 1;
  prints.quality = {100, 100};
  prints.sensor = synth::Sensor::optical;
  // The reverse of the usual taste, so that only these labels can explain the result.
  for (const auto& [folder, label] : {std::pair("dry", "Good"), {"clear", "0"}}) {
    prints.out = scratch.path(folder);
    prints.causes = {{"dry", folder == std::string("dry") ? 60 : 0}};
    generate(prints);
    for (int finger = 1; finger <= 12; ++finger) table += fmt::format("{}/{:04}_1.png;{}\n", folder, finger, label);
  }
  Options options;
  options.labels = scratch.write("labels.csv", table);
  options.out = scratch.path("mine.rqm");
  const Summary summary = train(options);
  EXPECT_EQ(figure(summary, "validation samples"), 6);
  EXPECT_LT(figure(summary, "validation error"), 0.2);
  EXPECT_EQ(summary.unread, 1);
  EXPECT_THAT(summary.notes, testing::ElementsAre(HasSubstr("missing_1.png: left out")));
  const Model model = Model::open(options.out);
  EXPECT_GT(assess(read_file(scratch.path("dry/0001_1.png")), model).front().score, 70);
  EXPECT_LT(assess(read_file(scratch.path("clear/0001_1.png")), model).front().score, 30);

  options.out = scratch.path("dry/0002_1.png");
  EXPECT_THAT(test::error_of([&] { train(options); }), HasSubstr("is an input"));
}

TEST(Options, AUsersCapturesOrComparisonsRetrainTheDefaultModel) {
  Options options;
  EXPECT_EQ(recipe_of(options), "mclfiq");
  options.captures = "photos";
  EXPECT_EQ(recipe_of(options), "default");
  options.captures.clear();
  options.comparisons = "pairs.csv";
  EXPECT_EQ(recipe_of(options), "default");
  options.model = "qmf";
  EXPECT_EQ(recipe_of(options), "qmf");
}

TEST(Options, MistakesAreNamedBeforeAnyWork) {
  const test::Scratch scratch;
  Options options;
  options.out = scratch.path("model.rqm");
  const auto error = [&] { return test::error_of([&] { train(options); }); };
  options.labels = scratch.write("few.csv", "file,label\na.png,1\n");
  EXPECT_THAT(error(), HasSubstr("0 usable samples"));
  options.samples = 100;
  EXPECT_THAT(error(), HasSubstr("one or the other"));
  options.importance = scratch.path("./model.rqm");
  EXPECT_THAT(error(), HasSubstr("different names"));
  options.model = "best";
  EXPECT_THAT(error(), HasSubstr("choose from"));
  EXPECT_FALSE(std::filesystem::exists(options.out));
}

}  // namespace
}  // namespace ridgeq::train
