#pragma once

#include <opencv2/core.hpp>

#include "image/ridge_flow.hpp"

namespace ridgeq::prepare {

struct Enhanced {
  cv::Mat1b print;    ///< Dark ridges on white.
  cv::Mat1f clarity;  ///< For each cell, 0 to 1: how surely the photo shows ridges there.
  RidgeFlow flow;
};

/// Turns flat skin at 500 ppi, whose ridges are the bright lines, into a print. `pad` marks the cells to use.
/// Where the photo shows no ridges the print is white: nothing is filled in.
Enhanced enhance(const cv::Mat1f& skin, const cv::Mat1b& pad);

}  // namespace ridgeq::prepare
