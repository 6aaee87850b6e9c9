#pragma once

#include <vector>

#include "minutiae/extract.hpp"
#include "segment/segment.hpp"

namespace ridgeq::segment {

/// The finger's ridges, smoothed along their orientation and brought to one contrast, on an even grey.
cv::Mat1b recovered_ridges(GreyView print, const Segmentation& blocks);

/// The minutiae of the recovered ridges that lie well within the foreground, best first.
std::vector<minutiae::Minutia> foreground_minutiae(GreyView print, const Segmentation& blocks);

}  // namespace ridgeq::segment
