#pragma once

#include "core/quality/reliability.hpp"

namespace ridgeq::quality {

/// Expected numbers of minutiae. They are sums of chances, so none jumps when a candidate comes or goes.
struct Counts {
  float real = 0;
  float plain = 0;     ///< Those that plain extractors find.
  float doubtful = 0;  ///< False ones.
  float central = 0;   ///< Real ones, weighted by nearness to the finger's centre.
  float links = 0;     ///< Pairs of real ones at the distances that matchers compare.
  float plain_links = 0;
  float confident = 0;  ///< By the squares of the ridge field's own confidence, which nothing was trained for.
  float confident_links = 0;
};

Counts count_minutiae(const RidgeMap& map, std::span<const Reliability> rated, Vector centre);

}  // namespace ridgeq::quality
