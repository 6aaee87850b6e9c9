#pragma once

#include "measures/sample.hpp"
#include "segment/segment.hpp"

namespace ridgeq::measures {

/// The segmentation of a sample's whole print(), for Sample::shared.
struct Segmented : segment::Segmentation {
  explicit Segmented(const Sample& sample) : Segmentation(segment::segment_print(sample.print())) {}
};

}  // namespace ridgeq::measures
