#pragma once

#include <span>
#include <vector>

#include "lab/evaluate/comparisons.hpp"
#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// Each sample's quality, higher being better: minus infinity for one without a score, NaN for one to leave out.
using Qualities = std::span<const double>;

/// What leaves when one more quality value is refused.
struct Level {
  double quality = 0;
  double samples = 0;
  double pairs = 0;  ///< Those whose lower quality it is.
  double errors = 0;
};

/// By rising quality.
using Levels = std::vector<Level>;

struct Discarding {
  Edc edc;
  Levels levels;
};

/// Error versus discard for the false non-matches among the mated pairs, or the false matches among the others.
Discarding discard_by(Qualities qualities, const Comparisons& set, bool mated, const Options& options);

/// The scores to ask for, from the levels of one set or those of several put together in any order. They are
/// multiplied by `sign`, which is -1 for a quality that was negated.
Recommendation recommend(Levels levels, double sign, const Options& options);

}  // namespace ridgeq::evaluate
