#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "lab/synth/print.hpp"
#include "segment/blocks.hpp"

namespace ridgeq::train {

/// A scanner's picture, and the truth of each of its cells of synth::kCell pixels.
struct Scan {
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
std::vector<Scan> make_presses(synth::Random random, bool with_residue);

/// `press` as some real scanners and fingers would change it, often with `other` as its residue or its neighbour.
Scan vary(synth::Random random, const Scan& press, const Scan& other);

/// The mean of `cells` over each block.
cv::Mat1f on_blocks(const cv::Mat1f& cells, const segment::Grid& grid);

}  // namespace ridgeq::train
