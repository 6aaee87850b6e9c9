#include "methods/qmf/kernels.hpp"

#include <cmath>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> kFloats;
constexpr int kLanes = hn::MaxLanes(kFloats);

void multiply_matrices(View<const float> left, View<const float> right, View<float> product) {
  for (int y = 0; y < left.height; y += 4) {
    // Four rows at once hide the additions' latency. Past the end, the last row is done again.
    const auto row = [&](int offset) { return std::min(y + offset, left.height - 1); };
    const float *a = left.row(y), *b = left.row(row(1)), *c = left.row(row(2)), *d = left.row(row(3));
    for (int x = 0; x < right.width; x += kLanes) {
      auto sum_a = hn::Zero(kFloats), sum_b = sum_a, sum_c = sum_a, sum_d = sum_a;
      for (int k = 0; k < left.width; ++k) {
        const auto factors = hn::LoadU(kFloats, &right(x, k));
        sum_a = hn::Add(sum_a, hn::Mul(hn::Set(kFloats, a[k]), factors));
        sum_b = hn::Add(sum_b, hn::Mul(hn::Set(kFloats, b[k]), factors));
        sum_c = hn::Add(sum_c, hn::Mul(hn::Set(kFloats, c[k]), factors));
        sum_d = hn::Add(sum_d, hn::Mul(hn::Set(kFloats, d[k]), factors));
      }
      hn::StoreU(sum_a, kFloats, &product(x, y));
      hn::StoreU(sum_b, kFloats, &product(x, row(1)));
      hn::StoreU(sum_c, kFloats, &product(x, row(2)));
      hn::StoreU(sum_d, kFloats, &product(x, row(3)));
    }
  }
}

/// `centre` points into a list of rows, and `weights[k]` is for the two that lie k before and after it.
void weigh_rows(const float* const* centre, const std::vector<float>& weights, int width, float* out) {
  for (int x = 0; x < width; x += kLanes) {
    auto sum = hn::Mul(hn::LoadU(kFloats, centre[0] + x), hn::Set(kFloats, weights[0]));
    for (int k = 1; k < std::ssize(weights); ++k) {
      const auto both = hn::Add(hn::LoadU(kFloats, centre[-k] + x), hn::LoadU(kFloats, centre[k] + x));
      sum = hn::Add(sum, hn::Mul(both, hn::Set(kFloats, weights[k])));
    }
    hn::StoreU(sum, kFloats, out + x);
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(multiply_matrices);
HWY_EXPORT(weigh_rows);

void multiply(View<const float> left, View<const float> right, View<float> product) {
  HWY_DYNAMIC_DISPATCH(multiply_matrices)(left, right, product);
}

Plane<float> blurred(View<const float> picture, float sigma) {
  const int reach = static_cast<int>(std::ceil(3 * sigma));
  std::vector<float> weights;
  float total = -1;
  for (int k = 0; k <= reach; ++k) total += 2 * weights.emplace_back(std::exp(-0.5 * k * k / (sigma * sigma)));
  for (float& weight : weights) weight /= total;

  const auto mirrored = [](int at, int size) { return std::max(0, size - 1 - std::abs(size - 1 - std::abs(at))); };
  constexpr int kMargin = 16;
  Plane<float> line(picture.width + 2 * (reach + kMargin), 1, 0), result(picture.width, picture.height);
  float* middle = line.row(0) + (reach + kMargin - 1) / kMargin * kMargin;
  std::vector<const float*> rows, shifts;
  for (int y = -reach; y < picture.height + reach; ++y) rows.push_back(picture.row(mirrored(y, picture.height)));
  for (int k = -reach; k <= reach; ++k) shifts.push_back(middle + k);
  for (int y = 0; y < picture.height; ++y) {
    HWY_DYNAMIC_DISPATCH(weigh_rows)(&rows[reach + y], weights, picture.width, middle);
    for (int k = 1; k <= reach; ++k) {
      for (const int x : {-k, picture.width - 1 + k}) middle[x] = middle[mirrored(x, picture.width)];
    }
    HWY_DYNAMIC_DISPATCH(weigh_rows)(&shifts[reach], weights, picture.width, result.row(y));
  }
  return result;
}

Plane<float> halved(View<const float> picture) {
  Plane<float> half((picture.width + 1) / 2, (picture.height + 1) / 2, 0);
  for (int y = 0; y < half.height(); ++y) {
    for (int x = 0; x < half.width(); ++x) half(x, y) = picture(2 * x, 2 * y);
  }
  return half;
}

}  // namespace ridgeq::measures::qmf
#endif
