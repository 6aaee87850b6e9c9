#include "codecs/wsq/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/wsq/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::codecs::wsq::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kOverrun>;

/// Terms of a fixed number are copied, so that they stay in registers.
template <std::size_t kCount>
HWY_INLINE std::array<Term, kCount> fixed(std::span<const Term> terms) {
  std::array<Term, kCount> copy;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < kCount; ++i) copy[i] = terms[i];
  return copy;
}

template <typename Terms>
HWY_INLINE hn::Vec<Floats> sum_at(const Terms& terms, std::size_t x) {
  const Floats d;
  if (terms.empty()) return hn::Zero(d);
  auto sum = hn::LoadU(d, terms[0].samples + x) * hn::Set(d, terms[0].weight);
  const std::size_t count = terms.size();
#pragma GCC unroll 8
  for (std::size_t i = 1; i < count; ++i) sum += hn::LoadU(d, terms[i].samples + x) * hn::Set(d, terms[i].weight);
  return sum;
}

template <typename Terms>
HWY_INLINE void store_sums(const Terms& terms, std::size_t count, float* out) {
  for (std::size_t x = 0; x < count; x += hn::Lanes(Floats())) hn::StoreU(sum_at(terms, x), Floats(), out + x);
}

template <typename Even, typename Odd>
HWY_INLINE void store_interleaved(const Even& even, const Odd& odd, std::size_t count, float* out) {
  for (std::size_t x = 0; x < count; x += hn::Lanes(Floats())) {
    hn::StoreInterleaved2(sum_at(even, x), sum_at(odd, x), Floats(), out + 2 * x);
  }
}

// The usual filters have 7 and 9 taps.
void weighted_sum(std::span<const Term> terms, int count, float* out) {
  if (terms.size() == 7) return store_sums(fixed<7>(terms), count, out);
  if (terms.size() == 9) return store_sums(fixed<9>(terms), count, out);
  store_sums(terms, count, out);
}

void interleaved_sums(std::span<const Term> even, std::span<const Term> odd, int count, float* out) {
  if (even.size() == 7 && odd.size() == 9) return store_interleaved(fixed<7>(even), fixed<9>(odd), count, out);
  store_interleaved(even, odd, count, out);
}

void dequantise(const std::int16_t* indices, int count, Quantisation::Bins bins, float bin_centre, float* out) {
  const Floats d;
  const hn::RebindToSigned<Floats> ints;
  const hn::Rebind<std::int16_t, Floats> shorts;
  for (int x = 0; x < count; x += hn::Lanes(d)) {
    const auto index = hn::ConvertTo(d, hn::PromoteTo(ints, hn::LoadU(shorts, indices + x)));
    const auto size =
        hn::Set(d, bins.width) * (hn::Abs(index) - hn::Set(d, bin_centre)) + hn::Set(d, bins.zero_width / 2);
    hn::StoreU(hn::IfThenZeroElse(index == hn::Zero(d), size ^ (index & hn::SignBit(d))), d, out + x);
  }
}

void to_pixels(const float* samples, int count, Levels levels, std::uint8_t* out) {
  const Floats d;
  const hn::RebindToSigned<Floats> ints;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  for (int x = 0; x < count; x += hn::Lanes(d)) {
    const auto level = hn::LoadU(d, samples + x) * hn::Set(d, levels.scale) + hn::Set(d, levels.shift);
    hn::StoreU(hn::DemoteTo(bytes, hn::ConvertTo(ints, hn::Min(level + hn::Set(d, 0.5F), hn::Set(d, 255)))), bytes,
               out + x);
  }
}

}  // namespace ridgeq::codecs::wsq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::codecs::wsq {

HWY_EXPORT(weighted_sum);
HWY_EXPORT(interleaved_sums);
HWY_EXPORT(dequantise);
HWY_EXPORT(to_pixels);

void weighted_sum(std::span<const Term> terms, int count, float* out) {
  HWY_DYNAMIC_DISPATCH(weighted_sum)(terms, count, out);
}

void interleaved_sums(std::span<const Term> even, std::span<const Term> odd, int count, float* out) {
  HWY_DYNAMIC_DISPATCH(interleaved_sums)(even, odd, count, out);
}

void dequantise(const std::int16_t* indices, int count, Quantisation::Bins bins, float bin_centre, float* out) {
  HWY_DYNAMIC_DISPATCH(dequantise)(indices, count, bins, bin_centre, out);
}

void to_pixels(const float* samples, int count, Levels levels, std::uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(to_pixels)(samples, count, levels, out);
}

}  // namespace ridgeq::codecs::wsq
#endif
