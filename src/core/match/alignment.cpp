#include <algorithm>
#include <bit>
#include <cmath>

#include "core/match/comparison.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/match/alignment.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/match/warp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::match::HWY_NAMESPACE {
namespace {

constexpr int kMostCandidates = 256;
constexpr float kPositionVariance = 0.15F;    // Of one minutia found twice, in cells squared.
constexpr float kDirectionDeviation = 0.25F;  // In radians.
constexpr float kLeastCosine = 0.7F;          // Between the directions of a candidate.
constexpr float kLeastLikeness = -0.1F;
constexpr float kOddsOfAFit = 7;  // For two sure minutiae, exactly where a warp with a variance of 1 predicts.

/// The pairs that an alignment might take in, and what its warp predicts for each. The warp is a Gaussian process,
/// conditioned on one more pair at each step.
class Candidates {
 public:
  Candidates(const Features& a, const Features& b, const Likeness& likeness, MinutiaPair seed, const Alignment& start) {
    list(a, b, likeness, seed, start);
    for (int c = 0; c < count_; c += kLanes) store(covariance(at(c), at(c)) + all(kPositionVariance), variance_ + c);
  }

  /// Adds pairs, the seed first, while the best is likelier to be true than chance.
  void grow(const Likeness& likeness, Alignment& alignment) {
    std::array<int, kMostPairs> chosen{};
    float twists = 0;
    double odds = 1;
    for (int next = 0; next >= 0 && alignment.count < kMostPairs;) {
      const int k = alignment.count++;
      chosen[k] = next;
      deviations_[k] = std::sqrt(variance_[next]);
      alignment.knots[k] = {
          pairs_[next], {x_[next], y_[next]}, 1 / deviations_[k] * Vector{error_x_[next], error_y_[next]}};
      alignment.likeness += likeness.of(pairs_[next].b, pairs_[next].a);
      twists += twist_[next];
      next = condition(next, k, alignment.knots[k], twists / static_cast<float>(k + 1));
      if (next >= 0) odds *= odds_[next];
    }
    alignment.evidence = static_cast<float>(portable::log(odds));
    // Back-substitution through the Cholesky factor turns each pair's surprise into its pull.
    for (int k = alignment.count - 1; k >= 0; --k) {
      Vector& pull = alignment.knots[k].pull;
      for (int later = k + 1; later < alignment.count; ++later)
        pull = pull - factor(k)[chosen[later]] * alignment.knots[later].pull;
      pull = 1 / deviations_[k] * pull;
    }
  }

 private:
  [[nodiscard]] HWY_INLINE Vectors at(int c) const { return {load(x_ + c), load(y_ + c)}; }
  float* factor(int k) { return factors_ + std::ptrdiff_t{k} * padded_; }

  /// Finds the pairs that lie near each other and point the same way, once the seeds do.
  void list(const Features& a, const Features& b, const Likeness& likeness, MinutiaPair seed, const Alignment& start) {
    std::array<Vector, kMostMinutiae> places, directions;
    const Vector turn = unit(start.turn);
    pairs_[count_++] = seed;
    for (int i = 0; i < a.count; ++i) {
      places[i] = start.turn * (a.at(i) - start.from);
      directions[i] = turn * a.direction(i);
      if (i == seed.a) continue;
      const float reach = std::min(1.5F + 0.35F * length(places[i]), 12.0F);
      std::array<std::uint64_t, kMostMinutiae / 64> partners{};
      for (int j = 0; j < b.count; j += kLanes) {
        const Vectors there{load(&b.minutiae(j, Features::x)), load(&b.minutiae(j, Features::y))};
        const Vectors direction{load(&b.minutiae(j, Features::direction_x)),
                                load(&b.minutiae(j, Features::direction_y))};
        const auto near = squared(minus(there, all(places[i] + start.to))) < all(reach * reach);
        const auto alike = hn::And(dot(direction, all(directions[i])) > all(kLeastCosine),
                                   load(&likeness.of(j, i)) > all(kLeastLikeness));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(kFloats, hn::And(near, alike), bits.data());
        partners[j / 64] |= std::uint64_t(bits[0] | bits[1] << 8) << (j % 64);
      }
      for (int word = 0; word * 64 < b.count; ++word) {
        for (std::uint64_t rest = partners[word]; rest != 0 && count_ < kMostCandidates; rest &= rest - 1) {
          pairs_[count_++] = {static_cast<std::uint8_t>(i),
                              static_cast<std::uint8_t>(word * 64 + std::countr_zero(rest))};
        }
      }
    }
    padded_ = (count_ + kLanes - 1) / kLanes * kLanes;
    for (int c = 0; c < padded_; ++c) {
      const MinutiaPair pair = c < count_ ? pairs_[c] : seed;
      const Vector error = b.at(pair.b) - start.to - places[pair.a];
      const float alike = 1 + likeness.of(pair.b, pair.a);
      a_[c] = pair.a;
      b_[c] = pair.b;
      x_[c] = places[pair.a].x;
      y_[c] = places[pair.a].y;
      error_x_[c] = error.x;
      error_y_[c] = error.y;
      twist_[c] = ridgeq::cross(directions[pair.a], b.direction(pair.b));
      prior_[c] =
          kOddsOfAFit * alike * alike * a.minutiae(pair.a, Features::worth) * b.minutiae(pair.b, Features::worth);
    }
  }

  /// Takes in candidate `taken` as pair k, whose `pull` is its surprise so far. Gives the next to take, or -1.
  int condition(int taken, int k, const Alignment::Knot& knot, float mean_twist) {
    Ints best = hn::Zero(kInts);
    const Floats scale = all(1 / deviations_[k]);
    std::array<float, kMostPairs> shared;
    for (int earlier = 0; earlier < k; ++earlier) shared[earlier] = factor(earlier)[taken];
    for (int c = 0; c < count_; c += kLanes) {
      Floats link = covariance(at(c), all(knot.at));
      for (int earlier = 0; earlier < k; ++earlier) link -= load(factor(earlier) + c) * all(shared[earlier]);
      link *= scale;
      const Vectors error = minus({load(error_x_ + c), load(error_y_ + c)}, scaled(link, all(knot.pull)));
      const Floats variance = hn::Max(load(variance_ + c) - link * link, all(kPositionVariance));
      const auto used = hn::Or(hn::Load(kInts, a_ + c) == hn::Set(kInts, knot.pair.a),
                               hn::Load(kInts, b_ + c) == hn::Set(kInts, knot.pair.b));
      const Floats prior = hn::IfThenZeroElse(hn::RebindMask(kFloats, used), load(prior_ + c));
      // Student's distribution, whose tails forgive a misplaced minutia.
      const Floats twist = (load(twist_ + c) - all(mean_twist)) * all(1 / kDirectionDeviation);
      const Floats precision = all(1) / variance;
      const Floats misfit = all(1) + (squared(error) * precision + twist * twist) * all(0.1F);
      const Floats odds = prior * precision / (misfit * misfit * (misfit * misfit));
      store(link, factor(k) + c);
      store(error.x, error_x_ + c);
      store(error.y, error_y_ + c);
      store(variance, variance_ + c);
      store(prior, prior_ + c);
      store(odds, odds_ + c);
      // Positive floats order as their bits do, and the lowest eight can be spared for the index.
      best = hn::Max(best, hn::OrAnd(hn::Iota(kInts, c), hn::BitCast(kInts, odds), hn::Set(kInts, -kMostCandidates)));
    }
    const int next = hn::GetLane(hn::MaxOfLanes(kInts, best)) % kMostCandidates;
    return odds_[next] >= 1 ? next : -1;
  }

  using Column = float[kMostCandidates];
  HWY_ALIGN Column x_, y_, error_x_, error_y_, variance_, twist_, prior_, odds_;
  HWY_ALIGN std::int32_t a_[kMostCandidates], b_[kMostCandidates];
  HWY_ALIGN float factors_[kMostPairs * kMostCandidates];
  std::array<MinutiaPair, kMostCandidates> pairs_;
  std::array<float, kMostPairs> deviations_;
  int count_ = 0;
  int padded_ = 0;
};

HWY_FLATTEN void grow(const Features& a, const Features& b, const Likeness& likeness, MinutiaPair seed,
                      Alignment& alignment) {
  Candidates(a, b, likeness, seed, alignment).grow(likeness, alignment);
}

}  // namespace
}  // namespace ridgeq::match::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::match {

HWY_EXPORT(grow);

Alignment grow_alignment(const Features& a, const Features& b, const Likeness& likeness, MinutiaPair seed) {
  Alignment alignment;
  alignment.from = a.at(seed.a);
  alignment.to = b.at(seed.b);
  // Unequal periods may mean unequal scales, or only different parts of the finger, so this goes half way.
  alignment.turn = std::sqrt(b.period / a.period) * b.direction(seed.b) * conjugate(a.direction(seed.a));
  HWY_DYNAMIC_DISPATCH(grow)(a, b, likeness, seed, alignment);
  return alignment;
}

}  // namespace ridgeq::match
#endif
