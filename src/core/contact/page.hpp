#pragma once

#include "core/contact/scan.hpp"

namespace ridgeq::contact {

/// The longest side of a platen for one finger, rolled or plain, in pixels at 500 ppi.
inline constexpr int kLargestPlaten = 1000;

/// The picture without the rows and columns around it that are each of one grey. All of it if nothing else is left.
Box without_margins(GreyView picture);

/// The prints in a scan at 500 ppi of which nothing says that it is a slap: a page, a card, a hand, or a whole finger.
/// None where the scan is one print as it stands. With the `position` of one finger, at most the largest. `is_trimmed`
/// says that it has lost its margins.
std::vector<ScannedFinger> find_prints(const GreyPlane& scan, std::optional<int> position, bool is_trimmed);

}  // namespace ridgeq::contact
