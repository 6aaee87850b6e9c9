#pragma once

#include "core/quality/reliability.hpp"
#include "lab/train/utility/shots.hpp"

namespace ridgeq::train {

/// A candidate minutia, and what it turned out to be.
struct LabelledMinutia {
  quality::FeatureVector features;
  quality::Reliability outcome;
};

std::vector<LabelledMinutia> candidates_of(const MeasurableShot& shot);

nn::DenseNetwork learn_reliability(synth::Random random, std::span<const LabelledMinutia> candidates);

}  // namespace ridgeq::train
