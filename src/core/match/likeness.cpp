#include <algorithm>
#include <bit>

#include "core/match/comparison.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/match/likeness.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::match::HWY_NAMESPACE {

using namespace ridgeq::HWY_NAMESPACE;

namespace {

/// The dot products, over some rows of their descriptors, of minutia i of a with a vector of b's from j on.
template <int kFirst, int kCount>
HWY_INLINE Floats products(const Features& a, int i, const Features& b, int j) {
  const Duo* mine = &a.descriptors(i, kFirst);
  const Duo* theirs = &b.descriptors(j, kFirst);
  Ints sum = hn::Zero(kInts);
#pragma GCC unroll 8
  for (int row = 0; row < kCount; ++row, mine += a.descriptors.stride(), theirs += b.descriptors.stride()) {
    sum += pair_products(hn::BitCast(kShorts, hn::Set(kInts, std::bit_cast<std::int32_t>(*mine))),
                         hn::Load(kShorts, &theirs->x));
  }
  return hn::ConvertTo(kFloats, sum) * all(1 / (Duo::kOne * Duo::kOne));
}

HWY_INLINE Floats likeness_at(const Features& a, int i, const Features& b, int j) {
  const Floats neighbours = products<0, kNeighbourRows>(a, i, b, j);
  const Floats flow = products<kNeighbourRows, kOrientationRows>(a, i, b, j);
  const Floats shared = products<kNeighbourRows + kOrientationRows, kConfidenceRows>(a, i, b, j);
  // Ridges flow alike around most minutiae, so only close agreement counts in favour, and the more, the more is seen.
  return neighbours + all(3) * (flow - all(0.85F) * shared) / (shared + all(6));
}

/// Each minutia of b proposes its two likeliest partners. A key holds a pair's rank above the two indices.
void compare_descriptors(const Features& a, const Features& b, Likeness& likeness) {
  HWY_ALIGN std::int32_t keys[2 * kMostMinutiae];
  for (int j = 0; j < b.count; j += kLanes) {
    Ints best = hn::Zero(kInts);
    Ints second = best;
    const Floats confidences = all(0.3F) * load(&b.minutiae(j, Features::confidence));
    for (int i = 0; i < a.count; ++i) {
      const Floats alike = likeness_at(a, i, b, j);
      store(alike, &likeness.of(j, i));
      const Ints rank =
          hn::ConvertTo(kInts, (alike + confidences * all(a.minutiae(i, Features::confidence)) + all(4)) * all(2048));
      const Ints key = hn::ShiftLeft<16>(rank) + hn::Iota(kInts, i * 256 + j);
      second = hn::Max(second, hn::Min(best, key));
      best = hn::Max(best, key);
    }
    hn::StoreInterleaved2(best, second, kInts, keys + 2 * j);
  }
  std::int32_t* end = std::remove(keys, keys + 2 * b.count, 0);
  std::sort(keys, end, std::greater{});
  likeness.seeds.reserve(end - keys);
  for (const std::int32_t* key = keys; key < end; ++key)
    likeness.seeds.push_back({static_cast<std::uint8_t>(*key >> 8), static_cast<std::uint8_t>(*key)});
}

}  // namespace
}  // namespace ridgeq::match::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::match {

HWY_EXPORT(compare_descriptors);

Likeness likeness_of(const Features& a, const Features& b) {
  Likeness likeness{{b.count, a.count}, {}};
  HWY_DYNAMIC_DISPATCH(compare_descriptors)(a, b, likeness);
  return likeness;
}

}  // namespace ridgeq::match
#endif
