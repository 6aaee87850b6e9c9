#pragma once

#include <opencv2/core/mat.hpp>

#include "lab/synth/random.hpp"

// What sets an inked card apart from a scanner's platen.
namespace ridgeq::synth {

/// What else is on a piece of card of `size` pixels at 500 ppi, as the share of the light that it takes.
struct CardMarks {
  cv::Mat1f writing;  ///< Printed lettering, ruled lines, stamps and handwriting.
  cv::Mat1f holes;    ///< Punched ones.
};

CardMarks mark_card(Random random, cv::Size size);

/// Black on white, in any of several types and sizes.
cv::Mat1b page_of_text(Random& random, cv::Size size);

/// How a roller's ink came off a finger, as a gain for each cell of `finger`, which has the share that touched. It is
/// faint all over, or along the rim, to one side, in patches or below the joint.
cv::Mat1f uneven_inking(Random random, const cv::Mat1f& finger);

/// `print` as a card has it, on paper of the grey `paper`. `mask` is 255 under the finger.
cv::Mat1b on_card(Random random, const cv::Mat1b& print, const cv::Mat1b& mask, float paper);

}  // namespace ridgeq::synth
