#pragma once

#include <span>

#include "core/segment/zhu2006/primary.hpp"
#include "core/segment/zhu2006/secondary.hpp"
#include "lab/train/segmenter/scans.hpp"

namespace ridgeq::train {

// The three things that the paper's method learns.

/// From presses without residue, whose ridges have no true orientation.
segment::Perceptron fit_perceptron(synth::Random random, std::span<const LabelledScan> presses);

/// The response that best tells recoverable ridges from the rest, in the same presses.
float fit_threshold(const segment::Perceptron& perceptron, std::span<const LabelledScan> presses);

/// Equation 8, over the primary foreground of presses with and without residue.
segment::Classifier fit_classifier(const segment::Perceptron& perceptron, float threshold,
                                   std::span<const LabelledScan> presses);

}  // namespace ridgeq::train
