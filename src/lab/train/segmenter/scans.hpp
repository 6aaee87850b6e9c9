#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/segment/zhu2006/blocks.hpp"
#include "lab/synth/print.hpp"

namespace ridgeq::train {

/// A scanner's picture, and the truth of each of its cells of synth::kCell pixels.
struct LabelledScan {
  cv::Mat1b image;
  cv::Mat1f finger;   ///< The share of the cell.
  cv::Mat1f residue;  ///< The share of the cell; none is under the finger.
  cv::Mat1f clarity;
  cv::Mat1f orientation;  ///< Only of a press as the generator gave it.
  float dryness = 0;
  float wetness = 0;
  float paper = 255;  ///< The grey of the empty sensor.
};

/// Two fingers, each pressed on each of three scanners. Neighbours 0 and 1, 2 and 3, ... share a scanner.
std::vector<LabelledScan> make_presses(synth::Random random, bool with_residue);

/// `press` as some real scanners and fingers would change it, often with `other` as its residue or its neighbour.
LabelledScan augment(synth::Random random, const LabelledScan& press, const LabelledScan& other);

/// The mean of `cells` over each block.
cv::Mat1f on_blocks(const cv::Mat1f& cells, const segment::Grid& grid);

}  // namespace ridgeq::train
