#include <cstddef>

#include "nfiq2/minutiae/angles.hpp"
#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/orientation_field.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"
#include "nfiq2/minutiae/window_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

void smooth(CellVectors& field) {
  sum_windows<1, 2, 3, 4, 5, 4, 3, 2, 1>(field.u);
  sum_windows<1, 2, 3, 4, 5, 4, 3, 2, 1>(field.v);
}

/// Energies fill 32 bits, so they are divided in double precision.
CellVectors directions_of(const CellVectors& energy) {
  const hn::ScalableTag<double> doubles;
  const hn::Rebind<std::int32_t, decltype(doubles)> ints;
  CellVectors field{Cells(energy.u.width(), energy.u.height()), Cells(energy.u.width(), energy.u.height())};
  for (int y = 0; y < field.u.height(); ++y) {
    for (int x = 0; x < field.u.width(); x += kIntLanes / 2) {
      const auto u = hn::PromoteTo(doubles, hn::Load(ints, &energy.u(x, y)));
      const auto v = hn::PromoteTo(doubles, hn::Load(ints, &energy.v(x, y)));
      const auto divisor = unit_divisor(u, v, 50'000);
      hn::Store(hn::DemoteTo(ints, hn::Div(u, divisor)), ints, &field.u(x, y));
      hn::Store(hn::DemoteTo(ints, hn::Div(v, divisor)), ints, &field.v(x, y));
    }
  }
  return field;
}

void normalise_within(const Cells& mask, CellVectors& field) {
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); x += kIntLanes) {
      const UnitVector unit = unit_vector(hn::Load(kInts, &field.u(x, y)), hn::Load(kInts, &field.v(x, y)), 128);
      hn::Store(hn::Mul(unit.u, hn::Load(kInts, &mask(x, y))), kInts, &field.u(x, y));
      hn::Store(hn::Mul(unit.v, hn::Load(kInts, &mask(x, y))), kInts, &field.v(x, y));
    }
  }
}

void find_normals(const CellVectors& energy, const Cells& mask, Plane<Normal>& normals) {
  CellVectors field = directions_of(energy);
  smooth(field);
  normalise_within(mask, field);
  smooth(field);
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) {
      if (mask(x, y) == 0) continue;
      const int angle = angle_of(field.u(x, y), field.v(x, y)) / 2;
      normals(x, y) = {cosine(angle), sine(angle)};
    }
  }
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(find_normals);

Plane<Normal> orientation_field(const CellVectors& energy, const Cells& mask) {
  Plane<Normal> normals(mask.width(), mask.height(), Normal{});
  HWY_DYNAMIC_DISPATCH(find_normals)(energy, mask, normals);
  return normals;
}

}  // namespace ridgeq::minutiae
#endif
