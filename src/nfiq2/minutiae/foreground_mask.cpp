#include <algorithm>

#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/foreground_mask.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"
#include "nfiq2/minutiae/window_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

constexpr int kLeastEnergy = 127 * 50'001;

HWY_INLINE Ints at_least(Ints value, int least) {
  return hn::IfThenElseZero(hn::Gt(value, hn::Set(kInts, least - 1)), hn::Set(kInts, 1));
}

/// Keeps or sets the cells whose window holds at least this many ones.
template <int... kWindow>
void vote(Cells& mask, int least) {
  sum_windows<kWindow...>(mask);
  for (std::int32_t* cells = mask.row(0); cells < mask.row(mask.height()); cells += kIntLanes) {
    hn::Store(at_least(hn::Load(kInts, cells), least), kInts, cells);
  }
}

/// Sets all between the first and the last one of a row or column.
void fill_between(std::int32_t* first, int count, std::ptrdiff_t step) {
  int begin = 0;
  while (begin < count && first[begin * step] == 0) ++begin;
  while (count > begin && first[(count - 1) * step] == 0) --count;
  for (int i = begin; i < count; ++i) first[i * step] = 1;
}

void find_foreground(const CellVectors& energy, Cells& mask) {
  for (std::ptrdiff_t n = 0; n < mask.stride() * mask.height(); n += kIntLanes) {
    const Ints longer =
        hn::Max(hn::Abs(hn::Load(kInts, energy.u.row(0) + n)), hn::Abs(hn::Load(kInts, energy.v.row(0) + n)));
    hn::Store(at_least(longer, kLeastEnergy), kInts, mask.row(0) + n);
  }
  vote<1, 1, 1>(mask, 4);
  vote<1, 1, 1, 1, 1>(mask, 12);
  vote<1, 1, 1, 1, 1>(mask, 12);
  for (int y = 0; y < mask.height(); ++y) fill_between(mask.row(y), mask.width(), 1);
  for (int x = 0; x < mask.width(); ++x) fill_between(&mask(x, 0), mask.height(), mask.stride());
  vote<1, 1, 1, 1, 1>(mask, 15);
  vote<1, 1, 1, 1, 1>(mask, 15);
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(find_foreground);

Cells foreground_mask(const CellVectors& energy) {
  Cells mask(energy.u.width(), energy.u.height());
  HWY_DYNAMIC_DISPATCH(find_foreground)(energy, mask);
  return mask;
}

}  // namespace ridgeq::minutiae
#endif
