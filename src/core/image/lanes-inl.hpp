// Vector arithmetic that the core's kernels share. Compiled once for each Highway target. No multiplication is fused
// with an addition, as only some targets could.

#if defined(RIDGEQ_IMAGE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIDGEQ_IMAGE_LANES_INL
#undef RIDGEQ_IMAGE_LANES_INL
#else
#define RIDGEQ_IMAGE_LANES_INL
#endif

#include <hwy/highway.h>

#include <type_traits>

#include "core/image/geometry.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> kShorts;
constexpr hn::ScalableTag<std::int32_t> kInts;
constexpr hn::ScalableTag<float> kFloats;
constexpr hn::Rebind<std::uint8_t, hn::ScalableTag<float>> kNarrowBytes;  ///< As many as there are floats.
using Ints = hn::Vec<hn::ScalableTag<std::int32_t>>;
using Floats = hn::Vec<hn::ScalableTag<float>>;
constexpr int kLanes = hn::MaxLanes(kFloats);

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Floats load(const float* values) { return hn::Load(kFloats, values); }
HWY_INLINE void store(Floats values, float* to) { hn::Store(values, kFloats, to); }

/// Unaligned, and from bytes to floats if need be.
template <typename Tag, typename T>
HWY_INLINE auto load_as(Tag tag, const T* values) {
  if constexpr (std::is_same_v<hn::TFromD<Tag>, T>) {
    return hn::LoadU(tag, values);
  } else {
    return hn::ConvertTo(tag, hn::PromoteTo(kInts, hn::LoadU(kNarrowBytes, values)));
  }
}

/// Unaligned, and from floats to the nearest grey levels if need be.
template <typename V, typename T>
HWY_INLINE void store_as(V values, T* to) {
  if constexpr (std::is_same_v<hn::TFromV<V>, T>) {
    hn::StoreU(values, hn::DFromV<V>(), to);
  } else {
    hn::StoreU(hn::DemoteTo(kNarrowBytes, hn::ConvertTo(kInts, values + all(0.5F))), kNarrowBytes, to);
  }
}

/// Lane i is a[2i] * b[2i] + a[2i + 1] * b[2i + 1].
template <typename V>
HWY_INLINE auto pair_products(V a, V b) {
  const hn::RepartitionToWide<hn::DFromV<V>> wide;
  auto rest = hn::Zero(wide);
  const auto first = hn::ReorderWidenMulAccumulate(wide, a, b, hn::Zero(wide), rest);
  return hn::RearrangeToOddPlusEven(first, rest);
}

/// A point or a vector in each lane.
struct Vectors {
  Floats x;
  Floats y;
};

HWY_INLINE Vectors all(Vector value) { return {all(value.x), all(value.y)}; }
HWY_INLINE Vectors plus(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vectors minus(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vectors scaled(Floats scale, const Vectors& a) { return {scale * a.x, scale * a.y}; }
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Floats cross(const Vectors& a, const Vectors& b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Floats squared(const Vectors& a) { return dot(a, a); }

HWY_INLINE Vectors turned(Vector turn, const Vectors& a) {
  return {all(turn.x) * a.x - all(turn.y) * a.y, all(turn.x) * a.y + all(turn.y) * a.x};
}

}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
