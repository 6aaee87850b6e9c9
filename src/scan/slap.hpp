#pragma once

#include "scan/scan.hpp"

namespace ridgeq::scan {

/// The fingertips of a slap at 500 ppi, from left to right; none if it is not one. `step` is the size of its
/// pixels in those of the input, in which a record's boxes are given.
std::vector<Finger> split_slap(const cv::Mat1b& scan, const Facts& facts, cv::Vec2d step);

}  // namespace ridgeq::scan
