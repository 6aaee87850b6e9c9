// Compiled once for each Highway target.
#if defined(RIDGEQ_MINUTIAE_WINDOW_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIDGEQ_MINUTIAE_WINDOW_SUMS_INL
#undef RIDGEQ_MINUTIAE_WINDOW_SUMS_INL
#else
#define RIDGEQ_MINUTIAE_WINDOW_SUMS_INL
#endif

#include "nfiq2/minutiae/stages.hpp"
#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {

template <int... kWeights>
HWY_INLINE Ints weighted_sum(const std::int32_t* first, std::ptrdiff_t step) {
  Ints sum = hn::Zero(kInts);
  ((sum = hn::Add(sum, hn::Mul(hn::LoadU(kInts, first), hn::Set(kInts, kWeights))), first += step), ...);
  return sum;
}

/// Replaces each cell by the sum over the square around it, with these weights along both axes. Cells outside the grid
/// count as zero.
template <int... kWeights>
HWY_FLATTEN void sum_windows(Cells& cells) {
  constexpr int kReach = sizeof...(kWeights) / 2;
  const int width = cells.width();
  const int height = cells.height();
  Cells padded(width + 2 * kIntLanes, height + 2 * kReach, 0);
  for (int y = 0; y < height; ++y) std::copy_n(cells.row(y), width, &padded(kIntLanes, y + kReach));
  for (int y = 0; y < height; ++y) {
    for (int x = kIntLanes; x < kIntLanes + width; x += kIntLanes) {
      hn::Store(weighted_sum<kWeights...>(&padded(x, y), padded.stride()), kInts, &padded(x, y));
    }
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; x += kIntLanes) {
      hn::Store(weighted_sum<kWeights...>(&padded(x + kIntLanes - kReach, y), 1), kInts, &cells(x, y));
    }
  }
}

}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
