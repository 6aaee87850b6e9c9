// Vector arithmetic that several stages share. Compiled once for each Highway target.
#if defined(RIDGEQ_MINUTIAE_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIDGEQ_MINUTIAE_VECTORS_INL
#undef RIDGEQ_MINUTIAE_VECTORS_INL
#else
#define RIDGEQ_MINUTIAE_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <utility>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {

using namespace ridgeq::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint16_t> kUnsignedShorts;
using Shorts = hn::Vec<hn::ScalableTag<std::int16_t>>;
constexpr int kShortLanes = hn::MaxLanes(kShorts);
constexpr int kIntLanes = hn::MaxLanes(kInts);

template <typename Body, int... kIndices>
HWY_INLINE void unrolled(const Body& body, std::integer_sequence<int, kIndices...> /*indices*/) {
  (body(std::integral_constant<int, kIndices>{}), ...);
}

/// Calls `body` with the constants 0 to kCount - 1.
template <int kCount, typename Body>
HWY_INLINE void unrolled(const Body& body) {
  unrolled(body, std::make_integer_sequence<int, kCount>{});
}

HWY_INLINE Shorts load_bytes(const std::uint8_t* bytes) {
  return hn::PromoteTo(kShorts, hn::LoadU(hn::Rebind<std::uint8_t, decltype(kUnsignedShorts)>{}, bytes));
}

/// Two 16-bit values in each 32-bit lane.
HWY_INLINE Shorts pairs_of(int even, int odd) {
  return hn::BitCast(kShorts, hn::Set(kInts, odd * 65536 + (even & 0xFFFF)));
}

/// The lower halves of the lanes of `even` and `odd`, in turn.
HWY_INLINE Shorts pairs_of(Ints even, Ints odd) {
  return hn::OddEven(hn::BitCast(kShorts, hn::ShiftLeft<16>(odd)), hn::BitCast(kShorts, even));
}

/// A right shift that rounds halves up.
template <int kBits>
HWY_INLINE Ints round_off(Ints value) {
  return hn::ShiftRight<kBits>(hn::Add(value, hn::Set(kInts, 1 << (kBits - 1))));
}

/// The whole number that divides (u, v) down to a length near 127. It is infinite, which makes the quotients zero,
/// where the longer part is under 127 * (threshold + 1). Floats are exact up to 2^20, and doubles for all 32-bit
/// values.
template <typename V>
HWY_INLINE V unit_divisor(V u, V v, int threshold) {
  const hn::DFromV<V> tag;
  using Real = hn::TFromV<V>;
  const V longer = hn::Max(hn::Abs(u), hn::Abs(v));
  const V both = hn::Add(hn::Abs(u), hn::Abs(v));
  // The added half keeps each product clear of whole numbers, so its rounding cannot reach the floor.
  const V by_longer = hn::MulAdd(longer, hn::Set(tag, Real{1} / 127), hn::Set(tag, Real{0.5} / 127));
  const V by_both = hn::MulAdd(both, hn::Set(tag, Real{1} / 180), hn::Set(tag, Real{0.5} / 180));
  const auto weak = hn::Lt(longer, hn::Set(tag, static_cast<Real>(127 * (threshold + 1))));
  return hn::IfThenElse(weak, hn::Inf(tag), hn::Floor(hn::Max(by_longer, by_both)));
}

struct UnitVector {
  Ints u;
  Ints v;
};

/// (u, v) scaled to a length near 127. With a threshold of 0, a part can reach 253.
HWY_INLINE UnitVector unit_vector(Ints u, Ints v, int threshold) {
  const auto real_u = hn::ConvertTo(kFloats, u);
  const auto real_v = hn::ConvertTo(kFloats, v);
  const auto divisor = unit_divisor(real_u, real_v, threshold);
  return {hn::ConvertTo(kInts, hn::Div(real_u, divisor)), hn::ConvertTo(kInts, hn::Div(real_v, divisor))};
}

}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
