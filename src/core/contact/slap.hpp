#pragma once

#include "core/contact/scan.hpp"

namespace ridgeq::contact {

/// The fingers that an ISO or ANSI/NIST position holds, from left to right; none for a single finger.
std::vector<int> fingers_of(int position);

/// The fingertips of a slap at 500 ppi whose position is known, from left to right. A record's boxes are in the
/// input's pixels.
std::vector<ScannedFinger> split_slap(const GreyPlane& scan, const Facts& facts, const Affine& from_input);

}  // namespace ridgeq::contact
