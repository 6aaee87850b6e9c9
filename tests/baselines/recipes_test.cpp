#include <gtest/gtest.h>

#include "lab/train/examples.hpp"
#include "support/scratch.hpp"

namespace ridgeq::train {
namespace {

/// The mean score of a few unseen fingers.
double mean_score(const Model& model, int quality) {
  constexpr int kFingers = 4;
  synth::Options population;
  population.seed = 99;
  population.quality = {quality, quality};
  population.framing = synth::Framing::fingertip;
  double sum = 0;
  for (int number = 1; number <= kFingers; ++number) {
    const std::vector<float> values =
        measure(measures::Selection(model.measures()), photograph(population, make_finger(population, number), 1));
    sum += values.empty() ? 0 : model.score(std::vector<double>(values.begin(), values.end()));
  }
  return sum / kFingers;
}

TEST(Baselines, ShippedAndFreshModelsPreferGoodPhotos) {
  const test::Scratch scratch;
  for (const char* name : {"sharpness", "brisque"}) {
    Options options;
    options.model = name;
    options.out = scratch.path("model.rqm");
    options.samples = 80;
    train(options);
    for (const Model& model : {Model::from_file(options.out), Model::built_in(name)}) {
      EXPECT_GT(mean_score(model, 95), mean_score(model, 5) + 20) << name;
    }
  }
}

}  // namespace
}  // namespace ridgeq::train
