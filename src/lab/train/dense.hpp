#pragma once

#include "core/nn/dense.hpp"
#include "lab/synth/random.hpp"
#include "lab/train/backpropagation.hpp"
#include "lab/train/descent.hpp"

namespace ridgeq::train {

using nn::Rows;

/// An untrained network whose inputs are standardised over `rows`.
nn::DenseNetwork fresh_network(synth::Random random, const Rows& rows, std::size_t units, std::size_t outputs);

/// Makes the one output `gain` times as large, and then adds `offset`.
void rescale(nn::DenseNetwork& network, double gain, double offset);

struct DenseSchedule {
  int steps = 4000;
  float rate = 0.02F;
  float pull = 0;  ///< Draws each weight towards its value in `anchor`, or else towards 0.
  const nn::DenseNetwork* anchor = nullptr;
};

/// Trains on one thread, so that the result depends on the seed alone. Each step runs the rows that `draw` gives, and
/// `loss` gets row i's outputs at (i, 0). It also adds the gradients of any `parameters` of its own.
void fit_dense(nn::DenseNetwork& network, const DenseSchedule& schedule, const std::function<Rows()>& draw,
               const Loss& loss, std::vector<Parameters>* parameters = nullptr);

struct ClassifierDesign {
  std::size_t units = 16;
  int negative_in = 2;  ///< One in so many of the rows drawn is a negative.
  DenseSchedule schedule;
};

/// A network that gives the log odds that a row is one of `positives`.
nn::DenseNetwork learn_classifier(synth::Random random, const Rows& positives, const Rows& negatives,
                                  const ClassifierDesign& design);

}  // namespace ridgeq::train
