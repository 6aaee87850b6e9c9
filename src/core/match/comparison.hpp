#pragma once

// The steps of a comparison, in order; comparison.cpp chains them. Each works lane by lane or in integers, so every
// Highway target gives the same score.

#include <array>
#include <cstdint>
#include <vector>

#include "core/match/features.hpp"

namespace ridgeq::match {

/// A minutia of print a, and one of print b.
struct MinutiaPair {
  std::uint8_t a = 0;
  std::uint8_t b = 0;
};

/// How alike the surroundings of each two minutiae are.
struct Likeness {
  Plane<float> of;                 ///< of(b, a) is 1 for equal surroundings, and near or below 0 for unrelated ones.
  std::vector<MinutiaPair> seeds;  ///< The likeliest pairs, best first.
};

constexpr int kMostPairs = 40;

/// Pairs that agree on one smooth warp, which takes a point p of print a to q = turn * (p - from), and on to
/// to + q + the sum of covariance(q, knot) * pull.
struct Alignment {
  struct Knot {
    MinutiaPair pair;
    Vector at;
    Vector pull;
  };

  Vector from;
  Vector to;
  Vector turn;
  int count = 0;
  std::array<Knot, kMostPairs> knots;
  float evidence = 0;  ///< Roughly the logarithm of how much likelier these pairs are for one finger than for two.
  float likeness = 0;  ///< Summed over the pairs.
};

Likeness likeness_of(const Features& a, const Features& b);

/// Starts from one pair, and keeps adding the pair that the warp so far predicts best.
Alignment grow_alignment(const Features& a, const Features& b, const Likeness& likeness, MinutiaPair seed);

/// The evidence, for or against, in the rest of the area that both prints show.
float overlap_evidence(const Features& a, const Features& b, const Alignment& alignment);

/// From 0 up, and the same for (b, a).
float score(const Features& a, const Features& b);

}  // namespace ridgeq::match
