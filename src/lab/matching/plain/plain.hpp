#pragma once

#include <span>
#include <vector>

#include "core/image/plane.hpp"
#include "ridgeq/assessment.hpp"

// Textbook extractors and pairing. They fail as fielded matchers do, long before ridgeq's own matcher does, and so tell
// training which prints are at risk.
namespace ridgeq::match::plain {

struct PlainMinutia {
  Vector at;         ///< In pixels.
  Vector direction;  ///< Of length 1, towards the side with the extra ridge.
};

/// The ends of the thinned ridges and valleys of a print at 500 ppi.
std::vector<PlainMinutia> thinned_minutiae(GreyView print);

/// Those of NFIQ 2's extractor.
std::vector<PlainMinutia> standard_minutiae(GreyView print);

/// The confident ones among those that ridgeq's own matcher uses.
std::vector<PlainMinutia> confident_minutiae(const RidgeMap& map);

/// How many edges between paired minutiae agree in length and angles. Pairs spread from neighbour to neighbour, so skin
/// may stretch a little between each two.
int edge_score(std::span<const PlainMinutia> a, std::span<const PlainMinutia> b);

}  // namespace ridgeq::match::plain
