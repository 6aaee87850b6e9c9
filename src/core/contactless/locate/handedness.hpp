#pragma once

#include <span>

#include "core/contactless/locate/locate.hpp"

namespace ridgeq::locate {

/// The log-odds that the first of four or five fingertips, in order across the hand, lies on the thumb's side.
float thumb_first_odds(std::span<const Fingertip> fingers);

}  // namespace ridgeq::locate
