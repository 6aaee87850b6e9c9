#pragma once

#include "lab/train/utility/cohort.hpp"

namespace ridgeq::train {

/// `count` pictures of things that are no fingerprints, measured.
Cohort decoys_of(const Options& options, const measures::Selection& selection, int count);

/// A network that gives the log odds that a picture is one of `fingers`, and not one of `decoys`.
nn::DenseNetwork learn_out_of_distribution(synth::Random random, const Rows& fingers, const Rows& decoys);

}  // namespace ridgeq::train
