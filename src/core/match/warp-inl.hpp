// The model of skin distortion. Compiled once for each Highway target.
#if defined(RIDGEQ_MATCH_WARP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIDGEQ_MATCH_WARP_INL
#undef RIDGEQ_MATCH_WARP_INL
#else
#define RIDGEQ_MATCH_WARP_INL
#endif

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::match::HWY_NAMESPACE {

using namespace ridgeq::HWY_NAMESPACE;

/// The prior on what is left to move after the seed pair is laid on top of each other: a Gaussian process, the sum of
/// a shift, an affine map and a smooth bend. In cells squared.
HWY_INLINE Floats covariance(const Vectors& a, const Vectors& b) {
  constexpr float kShift = 0.5F;
  constexpr float kAffine = 0.008F;
  constexpr float kBend = 4;
  constexpr float kBendReach = 32;
  const Floats spread = all(1) + squared(minus(a, b)) * all(1 / (kBendReach * kBendReach));
  return all(kShift) + all(kAffine) * dot(a, b) + all(kBend) / (spread * spread);
}

}  // namespace ridgeq::match::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
