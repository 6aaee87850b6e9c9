#include <gtest/gtest.h>

#include "support/scratch.hpp"
#include "support/training.hpp"

namespace ridgeq::train {
namespace {

TEST(Baselines, ShippedAndFreshModelsPreferGoodPhotos) {
  const test::Scratch scratch;
  for (const char* name : {"sharpness", "brisque"}) {
    Options options;
    options.model = name;
    options.out = scratch.path("model.rqm");
    options.samples = 80;
    train(options);
    for (const Model& model : {Model::from_file(options.out), Model::built_in(name)}) {
      EXPECT_GT(test::mean_score(model, {95, 95}, 4), test::mean_score(model, {5, 5}, 4) + 20) << name;
    }
  }
}

}  // namespace
}  // namespace ridgeq::train
