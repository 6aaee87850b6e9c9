#pragma once

#include "scan/scan.hpp"

namespace ridgeq::scan {

/// The fingertips of a slap at 500 ppi, from left to right; none if it is not one.
std::vector<Finger> split_slap(const cv::Mat1b& scan, const Facts& facts);

}  // namespace ridgeq::scan
