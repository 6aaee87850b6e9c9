#pragma once

#include "core/contact/scan.hpp"

namespace ridgeq::contact {

/// The fingertips of a slap at 500 ppi, from left to right; none if it is not one. A record's boxes are in the
/// input's pixels.
std::vector<ScannedFinger> split_slap(const GreyPlane& scan, const Facts& facts, const Affine& from_input);

}  // namespace ridgeq::contact
