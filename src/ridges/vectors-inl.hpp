// Plane geometry with a point in each lane. Compiled once for each Highway target.
#if defined(RIDGEQ_RIDGES_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIDGEQ_RIDGES_VECTORS_INL
#undef RIDGEQ_RIDGES_VECTORS_INL
#else
#define RIDGEQ_RIDGES_VECTORS_INL
#endif

#include "minutiae/vectors-inl.hpp"
#include "ridges/plane_geometry.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::ridges::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using minutiae::HWY_NAMESPACE::Ints;
using minutiae::HWY_NAMESPACE::kFloats;
using minutiae::HWY_NAMESPACE::kInts;
using Floats = hn::Vec<hn::ScalableTag<float>>;
constexpr int kLanes = hn::MaxLanes(kFloats);

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Floats load(const float* values) { return hn::Load(kFloats, values); }
HWY_INLINE void store(Floats values, float* to) { hn::Store(values, kFloats, to); }

/// A point or a vector in each lane. No multiplication is fused with an addition, as only some targets could.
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

}  // namespace ridgeq::ridges::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
