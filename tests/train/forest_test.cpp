#include <gtest/gtest.h>

#include "lab/train/mclfiq/binned.hpp"
#include "lab/train/mclfiq/random_forest.hpp"

namespace ridgeq::train {
namespace {

/// Twelve uniform measures, of which 2 and 7 decide the class, and then a share of the labels flipped.
std::vector<Example> corner_examples(int count, float flipped) {
  synth::Random random(1);
  std::vector<Example> examples(count);
  for (Example& example : examples) {
    for (int i = 0; i < 12; ++i) example.values.push_back(random.uniform());
    example.target = (example.values[2] > 0.3F && example.values[7] < 0.7F) != random.chance(flipped) ? 1 : 0;
  }
  return examples;
}

TEST(Binned, ThresholdsLieBetweenValuesAndRefusedExamplesAreLeftOut) {
  const std::vector<Example> examples{{{4}, 1}, {{}, 0}, {{1}, 0}, {{4}, 1}, {{2}, 0}};
  const Binned binned(examples);
  EXPECT_EQ(binned.thresholds[0], (std::vector{1.5F, 3.F}));
  EXPECT_EQ(binned.columns[0], (std::vector<std::uint8_t>{2, 0, 2, 1}));
  EXPECT_EQ(Binned(corner_examples(5000, 0)).thresholds[0].size(), 255);
}

TEST(RandomForest, OutOfBagErrorIsTheShareOfWrongLabels) {
  EXPECT_LT(grow_forest(corner_examples(2000, 0), {}, {}).out_of_bag_error, 0.005);
  EXPECT_NEAR(grow_forest(corner_examples(2000, 0.15F), {}, {}).out_of_bag_error, 0.15, 0.025);
}

TEST(RandomForest, ImportanceGoesToTheMeasuresThatDecide) {
  const std::vector<double> importance = grow_forest(corner_examples(2000, 0.05F), {}, {}).importance;
  EXPECT_NEAR(importance[2], 0.5, 0.06);
  EXPECT_NEAR(importance[7], 0.5, 0.06);
}

TEST(RandomForest, DepthLeafSizeAndPruningEachLimitTheTrees) {
  const std::vector<Example> examples = corner_examples(1000, 0.1F);
  const auto nodes = [&](ForestOptions settings) { return grow_forest(examples, settings, {}).forest.nodes.size(); };
  EXPECT_EQ(nodes({.trees = 10, .depth = 1, .candidates = 12}), 30);
  EXPECT_EQ(nodes({.trees = 10, .leaf = 501}), 10);
  EXPECT_EQ(nodes({.trees = 10, .candidates = 12, .pruning = 20}), 50);
  EXPECT_LT(nodes({.trees = 10}), 0.8 * nodes({.trees = 10, .pruning = 0}));
}

TEST(RandomForest, NeedsBothClasses) {
  const std::vector<Example> examples{{{1}, 1}, {{2}, 1}, {{}, 0}};
  EXPECT_THROW(grow_forest(examples, {}, {}), Error);
}

}  // namespace
}  // namespace ridgeq::train
