#include <algorithm>
#include <span>

#include "core/match/comparison.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/match/overlap.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/match/warp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::match::HWY_NAMESPACE {
namespace {

constexpr float kSteadinessWeight = 0.2F;
constexpr float kMissingWeight = 0.8F;

/// Sums are kept in fixed point, so that the number of lanes cannot change them.
class Sum {
 public:
  Sum() : lanes_(hn::Zero(kInts)) {}
  HWY_INLINE void add(Floats values) { lanes_ += hn::NearestInt(values * all(kOne)); }
  [[nodiscard]] float total() const { return static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, lanes_))) / kOne; }

 private:
  static constexpr float kOne = 256;
  Ints lanes_;
};

struct Warped {
  Vectors shift;
  Floats certainty;  ///< 1 at a pair, and less as the warp has to guess.
};

HWY_INLINE Warped warp(const Alignment& alignment, const Vectors& at) {
  Vectors shift = all(Vector{});
  Floats nearest = all(1e9F);
  for (const Alignment::Knot& knot : std::span(alignment.knots).first(alignment.count)) {
    shift = plus(shift, scaled(covariance(at, all(knot.at)), all(knot.pull)));
    nearest = hn::Min(nearest, squared(minus(at, all(knot.at))));
  }
  constexpr float kReach = 13;
  return {shift, all(1) / (all(1) + nearest * all(1 / (kReach * kReach)))};
}

/// PackedCells, unpacked. Angles are in 1/256 of a turn.
struct Cells {
  Vectors wave;
  Floats phase;
  Floats confidence;
};

template <int kByte>
HWY_INLINE Floats signed_byte(Ints words) {
  return hn::ConvertTo(kFloats, hn::ShiftRight<24>(hn::ShiftLeft<24 - 8 * kByte>(words)));
}

HWY_INLINE Cells unpacked(Ints words) {
  const Floats confidence = hn::ConvertTo(kFloats, hn::And(hn::ShiftRight<24>(words), hn::Set(kInts, 255)));
  return {scaled(all(128 / kPi / PackedCell::kWaveSteps), {signed_byte<0>(words), signed_byte<1>(words)}),
          signed_byte<2>(words), confidence * all(1.0F / 255)};
}

/// The ridges at any points, with the phase carried there from the nearest cell. Outside the print they have no
/// confidence.
HWY_INLINE Cells ridges_at(const Features& print, const Vectors& at) {
  const Ints x = hn::NearestInt(at.x);
  const Ints y = hn::NearestInt(at.y);
  const Ints room =
      hn::Or3(hn::Or(x, y), hn::Set(kInts, print.cells.width() - 1) - x, hn::Set(kInts, print.cells.height() - 1) - y);
  const Ints index = hn::Or(hn::BroadcastSignBit(room), x + y * hn::Set(kInts, static_cast<int>(print.cells.stride())));
  // Index -1 is in the plane's blank margin.
  Cells cells = unpacked(hn::GatherIndex(kInts, reinterpret_cast<const std::int32_t*>(print.cells.row(0)), index));
  cells.phase += dot(cells.wave, minus(at, {hn::ConvertTo(kFloats, x), hn::ConvertTo(kFloats, y)}));
  return cells;
}

/// `value`, negated where the waves are opposed.
HWY_INLINE Floats along(Floats value, const Vectors& wave, const Vectors& other) {
  return hn::Xor(value, hn::And(dot(wave, other), all(-0.0F)));
}

/// How surely the minutiae of one print that have no partner should have been seen in the other.
float missing_minutiae(const Features& a, const Features& b, const Alignment& alignment, bool of_a) {
  const Features& own = of_a ? a : b;
  HWY_ALIGN float confidences[kMostMinutiae] = {};
  std::copy_n(own.minutiae.row(Features::confidence), own.count, confidences);
  for (const Alignment::Knot& knot : std::span(alignment.knots).first(alignment.count))
    confidences[of_a ? knot.pair.a : knot.pair.b] = 0;
  const Vector back = 1 / ridgeq::squared(alignment.turn) * conjugate(alignment.turn);
  Sum sum;
  for (int i = 0; i < own.count; i += kLanes) {
    const Vectors minutiae{load(&own.minutiae(i, Features::x)), load(&own.minutiae(i, Features::y))};
    const Vectors at =
        of_a ? turned(alignment.turn, minus(minutiae, all(alignment.from))) : minus(minutiae, all(alignment.to));
    const Warped warped = warp(alignment, at);
    const Cells there = of_a ? ridges_at(b, plus(plus(at, warped.shift), all(alignment.to)))
                             : ridges_at(a, plus(turned(back, minus(at, warped.shift)), all(alignment.from)));
    const Floats confidence = there.confidence * load(confidences + i);
    sum.add(confidence * confidence * warped.certainty);
  }
  return sum.total();
}

/// At each of a's samples: the difference between the two prints' ridge phases, how far it is to be believed, and the
/// wave that gives it its sign.
enum GapRow : std::uint8_t { gap, weight, wave_x, wave_y, gap_rows };

Plane<float> phase_gaps(const Features& a, const Features& b, const Alignment& alignment) {
  Plane<float> gaps(a.samples.width(), gap_rows, 0);
  const Floats across = all(static_cast<float>(a.samples_across));
  for (int n = 0; n < gaps.width() - 2 * a.samples_across; n += kLanes) {
    const Cells mine = unpacked(hn::Load(kInts, reinterpret_cast<const std::int32_t*>(&a.samples(n, 0))));
    const Floats index = hn::ConvertTo(kFloats, hn::Iota(kInts, n));
    const Floats row = hn::ConvertTo(kFloats, hn::ConvertTo(kInts, index / across));
    const Vectors at = turned(alignment.turn, minus(scaled(all(2), {index - row * across, row}), all(alignment.from)));
    const Warped warped = warp(alignment, at);
    const Cells theirs = ridges_at(b, plus(plus(at, warped.shift), all(alignment.to)));
    store(mine.phase - along(theirs.phase, turned(alignment.turn, mine.wave), theirs.wave), &gaps(n, gap));
    store(hn::Sqrt(mine.confidence * theirs.confidence) * warped.certainty, &gaps(n, weight));
    store(mine.wave.x, &gaps(n, wave_x));
    store(mine.wave.y, &gaps(n, wave_y));
  }
  return gaps;
}

/// Where two prints show the same ridges, their phase gap barely changes from one sample to one nearby, even if the
/// warp is a little off. A minutia that only one has, or another direction or spacing of the ridges, makes it jump.
/// Agreement counts in favour as far as it exceeds `chance`.
HWY_INLINE Floats steadiness(const Plane<float>& gaps, int n, int step, float chance) {
  const auto there = [&](GapRow row) HWY_ATTR { return hn::LoadU(kFloats, &gaps(n + step, row)); };
  const Floats other =
      along(there(gap), {load(&gaps(n, wave_x)), load(&gaps(n, wave_y))}, {there(wave_x), there(wave_y)});
  const Floats jump = hn::Abs(signed_byte<0>(hn::NearestInt(load(&gaps(n, gap)) - other)));
  const Floats agreement = all(1) - jump * all(1.0F / 128);
  return hn::Min(load(&gaps(n, weight)), there(weight)) * (agreement * agreement - all(chance));
}

HWY_FLATTEN float weigh_overlap(const Features& a, const Features& b, const Alignment& alignment) {
  const Plane<float> gaps = phase_gaps(a, b, alignment);
  const int down = a.samples_across;
  Sum steady;
  for (int n = 0; n < gaps.width() - 2 * down; n += kLanes) {
    steady.add(steadiness(gaps, n, 1, 0.55F) + steadiness(gaps, n, down, 0.55F) + steadiness(gaps, n, 2, 0.38F) +
               steadiness(gaps, n, 2 * down, 0.38F));
  }
  const float missing = missing_minutiae(a, b, alignment, true) + missing_minutiae(a, b, alignment, false);
  return kSteadinessWeight * steady.total() - kMissingWeight * missing;
}

}  // namespace
}  // namespace ridgeq::match::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::match {

HWY_EXPORT(weigh_overlap);

float overlap_evidence(const Features& a, const Features& b, const Alignment& alignment) {
  return HWY_DYNAMIC_DISPATCH(weigh_overlap)(a, b, alignment);
}

}  // namespace ridgeq::match
#endif
