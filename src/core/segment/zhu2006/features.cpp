// Every sum is of 16-bit integers, with absolute differences in place of squares: twice the blocks to a vector, and the
// same result on every processor.

#include "core/segment/zhu2006/features.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/segment/zhu2006/features.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::segment::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kAcross = FeatureReader::kAcross;
constexpr int kAlong = FeatureReader::kAlong;
constexpr int kMargin = kBlock / 2;

constexpr hn::CappedTag<std::int16_t, kGroup> kWords;
constexpr hn::Repartition<float, decltype(kWords)> kFloats;
using Words = hn::Vec<decltype(kWords)>;
using Floats = hn::Vec<decltype(kFloats)>;

HWY_INLINE Words apart(Words a, Words b) { return hn::Abs(hn::Sub(a, b)); }
HWY_INLINE void add_to(Words& sum, Words term) { sum = hn::SaturatedAdd(sum, term); }

/// The first or the second half of the lanes.
template <int kHalf>
HWY_INLINE Floats real(Words words) {
  const hn::Half<decltype(kWords)> half;
  const auto part = kHalf == 0 ? hn::LowerHalf(half, words) : hn::UpperHalf(half, words);
  return hn::ConvertTo(kFloats, hn::PromoteTo(hn::RebindToSigned<decltype(kFloats)>(), part));
}

HWY_INLINE Floats times(Floats value, float factor) { return hn::Mul(value, hn::Set(kFloats, factor)); }

/// `floor` is about what the faintest noise gives, and keeps a blank block's features at 0.
HWY_INLINE Floats ratio(Floats part, Floats whole, float floor) {
  return hn::Div(part, hn::Add(whole, hn::Set(kFloats, floor)));
}

struct GreySums {
  Words sum, deviation, darkest, lightest;
  Words slopes[4];  // Along the rows, the columns and both diagonals.
  Words window_deviation;
};

HWY_INLINE GreySums sum_greys(const std::int16_t* blocks, const FeatureReader::Offsets& offsets) {
  const auto at = [&](int x, int y) HWY_ATTR { return hn::LoadU(kWords, blocks + offsets.around[y][x]); };
  const Words zero = hn::Zero(kWords);
  GreySums sums{zero, zero, hn::Set(kWords, 255), zero, {zero, zero, zero, zero}, zero};
  Words window = zero;
  for (int y = 0; y < kBlock; ++y) {
    for (int x = 0; x < kBlock; ++x) {
      const Words pixel = at(kMargin + x, kMargin + y);
      add_to(sums.sum, pixel);
      sums.darkest = hn::Min(sums.darkest, pixel);
      sums.lightest = hn::Max(sums.lightest, pixel);
      add_to(window, at(2 * x + y % 2, 2 * y + x % 2));
    }
  }
  for (int y = 0; y < kBlock; ++y) {
    for (int x = 0; x < kBlock; ++x) {
      const Words pixel = at(kMargin + x, kMargin + y);
      add_to(sums.deviation, apart(pixel, hn::ShiftRight<6>(sums.sum)));
      add_to(sums.window_deviation, apart(at(2 * x + y % 2, 2 * y + x % 2), hn::ShiftRight<6>(window)));
      add_to(sums.slopes[0], apart(pixel, at(kMargin + x + 1, kMargin + y)));
      add_to(sums.slopes[1], apart(pixel, at(kMargin + x, kMargin + y + 1)));
      add_to(sums.slopes[2], apart(pixel, at(kMargin + x + 1, kMargin + y + 1)));
      add_to(sums.slopes[3], apart(pixel, at(kMargin + x - 1, kMargin + y + 1)));
    }
  }
  return sums;
}

template <int kHalf>
HWY_INLINE void store(const GreySums& sums, GroupFeatures& out, int lane) {
  lane += kHalf * static_cast<int>(hn::Lanes(kFloats));
  const auto put = [lane](float* feature, Floats value) HWY_ATTR { hn::Store(value, kFloats, feature + lane); };
  const Floats deviation = real<kHalf>(sums.deviation);
  put(out.levels[kMean], times(real<kHalf>(sums.sum), 1.F / 64));
  put(out.levels[kDeviation], times(deviation, 1.F / 64));
  put(out.levels[kDarkest], real<kHalf>(sums.darkest));
  put(out.levels[kLightest], real<kHalf>(sums.lightest));

  const Floats slope = real<kHalf>(hn::Add(sums.slopes[0], sums.slopes[1]));
  const Floats straight = real<kHalf>(hn::Sub(sums.slopes[0], sums.slopes[1]));
  const Floats diagonal = times(real<kHalf>(hn::Sub(sums.slopes[2], sums.slopes[3])), 0.7071F);
  put(out.grey[kBrightness], times(real<kHalf>(sums.sum), 1.F / (64 * 255)));
  put(out.grey[kContrast], ratio(deviation, deviation, 64 * 12));
  put(out.grey[kSteepness], ratio(slope, hn::Add(slope, deviation), 32));
  put(out.grey[kCoherence],
      ratio(hn::Sqrt(hn::Add(hn::Mul(straight, straight), hn::Mul(diagonal, diagonal))), slope, 32));
}

struct ProjectionSums {
  Words swing, steps, bends, mismatch, half_period, whole_period, headroom, range;
};

HWY_INLINE ProjectionSums project(const std::int16_t* blocks, const int (&rays)[kAcross][kAlong]) {
  Words profile[kAcross];
  Words halves_apart[kAcross];
  const Words zero = hn::Zero(kWords);
  Words total = zero;
  Words peak = zero;
  Words trough = hn::Set(kWords, 255 * kAlong);
  for (int u = 0; u < kAcross; ++u) {
    Words halves[2] = {zero, zero};
#pragma GCC unroll 8
    for (int v = 0; v < kAlong; ++v) {
      halves[2 * v / kAlong] = hn::Add(halves[2 * v / kAlong], hn::LoadU(kWords, blocks + rays[u][v]));
    }
    profile[u] = hn::Add(halves[0], halves[1]);
    halves_apart[u] = hn::Sub(halves[0], halves[1]);
    add_to(total, profile[u]);
    peak = hn::Max(peak, profile[u]);
    trough = hn::Min(trough, profile[u]);
  }
  const Words mean = hn::ShiftRight<4>(total);
  ProjectionSums sums{zero, zero, zero, zero, zero, zero, hn::Sub(peak, mean), hn::Sub(peak, trough)};
#pragma GCC unroll 16
  for (int u = 0; u < kAcross; ++u) {
    add_to(sums.swing, apart(profile[u], mean));
    if (u < 2) continue;
    add_to(sums.steps, apart(profile[u], profile[u - 2]));
    add_to(sums.mismatch, apart(halves_apart[u], halves_apart[u - 2]));
    if (u < 4) continue;
    add_to(sums.bends, apart(hn::Add(profile[u], profile[u - 4]), hn::ShiftLeft<1>(profile[u - 2])));
    add_to(sums.half_period, apart(profile[u], profile[u - 4]));
    if (u >= 9) add_to(sums.whole_period, apart(profile[u], profile[u - 9]));
  }
  return sums;
}

constexpr float kHalfStrength = 8 * kAcross * kAlong;  // The swing of a mean deviation of 8 grey levels.

template <int kHalf>
HWY_INLINE void store(const ProjectionSums& sums, Words window_deviation, float (*out)[kGroup], int lane) {
  lane += kHalf * static_cast<int>(hn::Lanes(kFloats));
  const auto put = [&](int feature, Floats value) HWY_ATTR { hn::Store(value, kFloats, out[feature] + lane); };
  const Floats swing = real<kHalf>(sums.swing);
  const Floats steps = real<kHalf>(sums.steps);
  const Floats mismatch = real<kHalf>(sums.mismatch);
  const Floats whole_period = times(real<kHalf>(sums.whole_period), 12.F / 7);
  put(kStrength, ratio(swing, swing, kHalfStrength));
  put(kExplained, ratio(swing, hn::Add(times(swing, 0.5F), real<kHalf>(window_deviation)), 48));
  put(kDisagreement, ratio(mismatch, hn::Add(mismatch, steps), 32));
  put(kFrequency, ratio(steps, times(swing, 2), 64));
  put(kAperiodicity, ratio(whole_period, hn::Add(whole_period, real<kHalf>(sums.half_period)), 32));
  put(kRoughness, ratio(real<kHalf>(sums.bends), times(steps, 2), 64));
  put(kDarkShare, ratio(real<kHalf>(sums.headroom), real<kHalf>(sums.range), 4));
}

void read_group(const std::int16_t* blocks, const FeatureReader::Offsets& offsets, GroupFeatures& out) {
  for (int lane = 0; lane < kGroup; lane += static_cast<int>(hn::Lanes(kWords))) {
    const GreySums greys = sum_greys(blocks + lane, offsets);
    store<0>(greys, out, lane);
    store<1>(greys, out, lane);
    for (int k = 0; k < kOrientations; ++k) {
      const ProjectionSums sums = project(blocks + lane, offsets.rays[k]);
      store<0>(sums, greys.window_deviation, out.projection[k], lane);
      store<1>(sums, greys.window_deviation, out.projection[k], lane);
    }
  }
}

}  // namespace ridgeq::segment::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::segment {
namespace {

HWY_EXPORT(read_group);

using Rays =
    std::array<std::pair<int, int>, std::size_t{kOrientations} * FeatureReader::kAcross * FeatureReader::kAlong>;

Rays make_rays() {
  Rays rays;
  auto next = rays.begin();
  for (int k = 0; k < kOrientations; ++k) {
    const Vector along = unit_at(k * kPi / kOrientations);
    const Vector centre{3.501F, 3.501F};  // Nudged, so that no rounding hangs on a sine's last bit.
    for (int u = 0; u < FeatureReader::kAcross; ++u) {
      for (int v = 0; v < FeatureReader::kAlong; ++v) {
        const Vector point = centre + Vector{2.0F * v - 7, u - 7.5F} * along;
        *next++ = {std::lround(point.x), std::lround(point.y)};
      }
    }
  }
  return rays;
}

}  // namespace

float amplitude_of(float strength) {
  // A sine's mean deviation is 1 / pi of its height.
  constexpr float kScale = kPi / (FeatureReader::kAcross * FeatureReader::kAlong);
  return kScale * HWY_NAMESPACE::kHalfStrength * strength / (1 - strength);
}

FeatureReader::FeatureReader(GreyView print, const Grid& grid) : pixels_(print, grid) {
  for (int y = 0; y < 2 * kBlock; ++y) {
    for (int x = 0; x < 2 * kBlock; ++x) offsets_.around[y][x] = pixels_.offset(x - kBlock / 2, y - kBlock / 2);
  }
  static const Rays kRays = make_rays();
  auto next = kRays.begin();
  for (auto& orientation : offsets_.rays) {
    for (auto& ray : orientation) {
      for (int& offset : ray) offset = pixels_.offset(next->first, next->second), ++next;
    }
  }
}

void FeatureReader::read(int first, GroupFeatures& features) const {
  HWY_DYNAMIC_DISPATCH(read_group)(pixels_.planes[0] + first, offsets_, features);
}

}  // namespace ridgeq::segment
#endif
