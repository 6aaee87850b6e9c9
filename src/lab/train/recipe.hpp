#pragma once

#include "core/model/model_file.hpp"
#include "ridgeq/lab/train.hpp"

namespace ridgeq::train {

struct Trained {
  model::ModelFile file;
  Summary summary;
};

// A recipe is a file here, and a line in train.cpp.

Trained train_default(const Options& options);
Trained train_reliability(const Options& options);
Trained train_input_kind(const Options& options);
Trained train_mclfiq(const Options& options);
Trained train_qmf(const Options& options);
Trained train_bliinds(const Options& options);
Trained train_sharpness(const Options& options);
Trained train_brisque(const Options& options);
Trained train_segmenter(const Options& options);

}  // namespace ridgeq::train
