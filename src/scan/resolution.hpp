#pragma once

#include "scan/scan.hpp"

namespace ridgeq::scan {

/// For a scan that states none: 500 ppi, unless the ridges clearly say 250, 1000 or 2000.
Resolution infer_resolution(const cv::Mat1b& grey);

}  // namespace ridgeq::scan
