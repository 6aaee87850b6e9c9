#pragma once

#include "lab/train/utility/shots.hpp"
#include "measures/utility/reliability.hpp"

namespace ridgeq::train {

/// A candidate minutia, and what it turned out to be.
struct Candidate {
  measures::utility::Cues cues;
  measures::utility::Reliability outcome;
};

std::vector<Candidate> candidates_of(const Shot& shot);

model::Network learn_reliability(synth::Random random, std::span<const Candidate> candidates);

}  // namespace ridgeq::train
