#pragma once

#include <opencv2/core.hpp>

#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::test {

/// A press that is good but for `causes`, on a wide optical scanner.
inline synth::Print good_press(const synth::PrintCauses& causes = {}, int seed = 1) {
  static const synth::Master kFinger = synth::make_master(synth::Random(901));
  static const synth::Master kEarlier = synth::make_master(synth::Random(902));
  const synth::Scanner scanner{.size = {460, 420},
                               .paper = 235,
                               .ink = 40,
                               .haze = 0.1F,
                               .softness = 0.6F,
                               .shading = 0.4F,
                               .speckle = 0.2F,
                               .blur = 0.7F,
                               .noise = 2};
  return take_print(synth::Random(seed), kFinger, scanner, {causes, &kEarlier});
}

/// The share of `area` that `mask` covers.
inline double kept(const cv::Mat1b& mask, const cv::Mat1b& area) {
  return static_cast<double>(cv::countNonZero(mask & area)) / cv::countNonZero(area);
}

}  // namespace ridgeq::test
