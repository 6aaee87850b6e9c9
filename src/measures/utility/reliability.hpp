#pragma once

#include "measures/utility/skin.hpp"
#include "model/network.hpp"

namespace ridgeq::measures::utility {

/// A candidate minutia's surroundings, whichever way it is turned.
using Cues = std::array<float, 36>;

std::vector<Cues> cues_of(const Skin& skin, bool is_photo);

/// The chances that a candidate is a true minutia, and that plain extractors also find it.
struct Reliability {
  float real = 0;
  float plain = 0;
};

/// From Cues to the log odds of a Reliability. It is part of the family's edition.
const model::Network& built_in_reliability();

std::vector<Reliability> rate(const model::Network& network, std::span<const Cues> cues);

}  // namespace ridgeq::measures::utility
