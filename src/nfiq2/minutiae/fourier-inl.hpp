// NFIQ 2's fixed-point Fourier transforms, with one block in each lane. Their rounding reaches the minutiae, so the
// factorisation cannot be changed, nor a library used. Compiled once for each Highway target.
#if defined(RIDGEQ_MINUTIAE_FOURIER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIDGEQ_MINUTIAE_FOURIER_INL
#undef RIDGEQ_MINUTIAE_FOURIER_INL
#else
#define RIDGEQ_MINUTIAE_FOURIER_INL
#endif

#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {

struct ComplexLanes {
  Ints re;
  Ints im;
};

constexpr int kForward = -1;
constexpr int kInverse = 1;

/// 4096 times the sine of k / 32 of a turn.
constexpr int root_sine(int k) {
  constexpr int kQuarter[] = {0, 799, 1567, 2276, 2896, 3406, 3784, 4017, 4096};
  const int in_half = k & 15;
  return ((k & 16) != 0 ? -1 : 1) * kQuarter[in_half <= 8 ? in_half : 16 - in_half];
}

HWY_INLINE Ints times(Ints value, int factor) { return hn::Mul(value, hn::Set(kInts, factor)); }

/// The value turned by kRoot / 32 of a turn, and 4096 times as long.
template <int kRoot>
HWY_INLINE ComplexLanes turned(const ComplexLanes& z) {
  constexpr int kCos = root_sine(kRoot + 8);
  constexpr int kSin = root_sine(kRoot);
  if constexpr (kCos == kSin) return {times(hn::Sub(z.re, z.im), kCos), times(hn::Add(z.re, z.im), kCos)};
  if constexpr (kCos == -kSin) return {times(hn::Add(z.re, z.im), kCos), times(hn::Sub(z.im, z.re), kCos)};
  return {hn::Sub(times(z.re, kCos), times(z.im, kSin)), hn::Add(times(z.im, kCos), times(z.re, kSin))};
}

template <int kRoot>
HWY_INLINE void butterfly(ComplexLanes& even, ComplexLanes& odd) {
  const ComplexLanes e = even;
  ComplexLanes t = odd;
  if constexpr (kRoot == 8 || kRoot == -8) {  // Quarter turns are exact.
    (kRoot == 8 ? even : odd) = ComplexLanes{hn::Sub(e.re, t.im), hn::Add(e.im, t.re)};
    (kRoot == 8 ? odd : even) = ComplexLanes{hn::Add(e.re, t.im), hn::Sub(e.im, t.re)};
  } else {
    if constexpr (kRoot != 0) {
      t = turned<kRoot>(t);
      t = {round_off<12>(t.re), round_off<12>(t.im)};
    }
    even = {hn::Add(e.re, t.re), hn::Add(e.im, t.im)};
    odd = {hn::Sub(e.re, t.re), hn::Sub(e.im, t.im)};
  }
}

/// Radix 2, decimation in time, unscaled. `sample` gives the input with a constant index.
template <int kLength, int kSign, int kFirst = 0, int kStep = 1, typename Sample>
HWY_INLINE void transform(const Sample& sample, ComplexLanes* out) {
  if constexpr (kLength == 1) {
    out[0] = sample(std::integral_constant<int, kFirst>{});
  } else {
    constexpr int kHalf = kLength / 2;
    transform<kHalf, kSign, kFirst, 2 * kStep>(sample, out);
    transform<kHalf, kSign, kFirst + kStep, 2 * kStep>(sample, out + kHalf);
    unrolled<kHalf>([&](auto k) HWY_ATTR { butterfly<kSign * 32 / kLength * k()>(out[k], out[k + kHalf]); });
  }
}

/// Converts, in place, between the spectrum of 32 real samples and that of the same samples taken as 16 complex ones.
template <int kSign>
HWY_INLINE void convert_real_spectrum(ComplexLanes* g) {
  constexpr int kBits = kSign == kForward ? 13 : 12;
  g[0] = {hn::Add(g[0].re, g[0].im), kSign == kForward ? hn::Zero(kInts) : hn::Sub(g[0].re, g[0].im)};
  unrolled<8>([&](auto index) HWY_ATTR {
    constexpr int k = index() + 1;
    const ComplexLanes low = g[k];
    const ComplexLanes high = g[16 - k];
    const Ints half = hn::Set(kInts, 1 << (kBits - 1));
    const Ints p_re = hn::Add(hn::ShiftLeft<12>(hn::Add(low.re, high.re)), half);
    const Ints p_im = hn::ShiftLeft<12>(hn::Sub(low.im, high.im));
    const ComplexLanes q = turned<kSign*(k + 8)>({hn::Sub(low.re, high.re), hn::Add(low.im, high.im)});
    const Ints q_im = hn::Add(q.im, half);
    g[k] = {hn::ShiftRight<kBits>(hn::Add(p_re, q.re)), hn::ShiftRight<kBits>(hn::Add(q_im, p_im))};
    g[16 - k] = {hn::ShiftRight<kBits>(hn::Sub(p_re, q.re)), hn::ShiftRight<kBits>(hn::Sub(q_im, p_im))};
  });
}

}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
