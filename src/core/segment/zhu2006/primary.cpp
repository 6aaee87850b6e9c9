#include "core/segment/zhu2006/primary.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/segment/zhu2006/primary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::segment::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kGroup / 2> kFloats;
using Floats = hn::Vec<decltype(kFloats)>;
constexpr int kLanes = hn::MaxLanes(kFloats);
constexpr int kHidden = Perceptron::kHidden;

/// The plane after those of the responses is 1 for a block, and 0 in the gaps.
constexpr int kInside = kOrientations;

HWY_INLINE Floats plus_scaled(Floats sum, float weight, Floats value) {
  return hn::Add(sum, hn::Mul(hn::Set(kFloats, weight), value));
}

/// The responses of the blocks in one vector, from `lane` of the group on.
HWY_INLINE void respond(const Perceptron& perceptron, const GroupFeatures& group, int lane, Floats* responses) {
  const Floats zero = hn::Zero(kFloats);
  Floats of_greys[kHidden];  // The same under every orientation.
  for (int h = 0; h < kHidden; ++h) {
    of_greys[h] = hn::Set(kFloats, perceptron.hidden[h][kFeatures]);
    for (int f = 0; f < kGreyFeatures; ++f) {
      of_greys[h] = plus_scaled(of_greys[h], perceptron.hidden[h][f], hn::Load(kFloats, group.grey[f] + lane));
    }
  }
  for (int k = 0; k < kOrientations; ++k) {
    Floats response = hn::Set(kFloats, perceptron.output[kHidden]);
#pragma GCC unroll 8
    for (int h = 0; h < kHidden; ++h) {
      Floats sum = of_greys[h];
#pragma GCC unroll 7
      for (int f = 0; f < kProjectionFeatures; ++f) {
        sum =
            plus_scaled(sum, perceptron.hidden[h][kGreyFeatures + f], hn::Load(kFloats, group.projection[k][f] + lane));
      }
      response = plus_scaled(response, perceptron.output[h], hn::Max(sum, zero));
    }
    responses[k] = hn::Clamp(response, zero, hn::Set(kFloats, 1));
  }
}

/// Fills in the group's responses, smoothed across orientations, and what `primary` keeps of its features.
void judge_group(const Perceptron& perceptron, const GroupFeatures& group, int first, BlockPlanes<float>& responses,
                 Primary& primary) {
  for (int lane = 0; lane < kGroup; lane += kLanes) {
    const int index = first + lane;
    Floats own[kOrientations];
    respond(perceptron, group, lane, own);

    const Floats quarter = hn::Mul(hn::Load(kFloats, responses[kInside] + index), hn::Set(kFloats, 0.25F));
    Floats best = hn::Set(kFloats, -1);
    Floats kept[kProjectionFeatures] = {};
    for (int k = 0; k < kOrientations; ++k) {
      const Floats beside = hn::Add(own[(k + 1) % kOrientations], own[(k + kOrientations - 1) % kOrientations]);
      hn::Store(hn::Mul(plus_scaled(beside, 2, own[k]), quarter), kFloats, responses[k] + index);
      // Of orientations that all get no response, the one that explains the most.
      const Floats merit = plus_scaled(own[k], 1.F / 64, hn::Load(kFloats, group.projection[k][kExplained] + lane));
      const auto better = hn::Gt(merit, best);
      best = hn::Max(best, merit);
#pragma GCC unroll 7
      for (int f = 0; f < kProjectionFeatures; ++f) {
        kept[f] = hn::IfThenElse(better, hn::Load(kFloats, group.projection[k][f] + lane), kept[f]);
      }
    }
    hn::Store(best, kFloats, primary.findings[Primary::kOwnResponse] + index);
    for (int f = 0; f < kProjectionFeatures; ++f) hn::Store(kept[f], kFloats, primary.projection[f] + index);
  }
}

/// A binomial filter, which is a Gaussian with a deviation of one `step`, times 16.
HWY_INLINE Floats smoothed(const float* centre, int step) {
  const auto pair = [&](int reach) HWY_ATTR {
    return hn::Add(hn::LoadU(kFloats, centre - reach), hn::LoadU(kFloats, centre + reach));
  };
  return plus_scaled(plus_scaled(pair(2 * step), 4, pair(step)), 6, hn::Load(kFloats, centre));
}

/// Smooths the responses across blocks, and finds the peak of each block's.
void find_peaks(BlockPlanes<float>& responses, Primary& primary) {
  const Grid& grid = primary.grid;
  const int end = grid.end();
  float* line = primary.findings[Primary::kResponse];  // Free until the peaks are known.
  for (int k = 0; k <= kInside; ++k) {
    float* plane = responses[k];
    for (int i = 0; i < end; i += kLanes) hn::Store(smoothed(plane + i, 1), kFloats, line + i);
    for (int i = 0; i < end; i += kLanes) hn::Store(smoothed(line + i, grid.stride()), kFloats, plane + i);
  }
  const Floats tiny = hn::Set(kFloats, 1e-3F);
  for (int i = 0; i < end; i += kLanes) {
    const auto at = [&](int k) HWY_ATTR { return hn::Load(kFloats, responses[k % kOrientations] + i); };
    Floats peak = hn::Set(kFloats, -1);
    Floats place = peak;
    Floats before = peak;
    Floats after = peak;
    for (int k = 0; k < kOrientations; ++k) {
      const auto higher = hn::Gt(at(k), peak);
      peak = hn::Max(peak, at(k));
      place = hn::IfThenElse(higher, hn::Set(kFloats, static_cast<float>(k)), place);
      before = hn::IfThenElse(higher, at(k + kOrientations - 1), before);
      after = hn::IfThenElse(higher, at(k + 1), after);
    }
    // The top of the parabola through the peak and its neighbours.
    const Floats bend = hn::Max(hn::Add(hn::Sub(peak, before), hn::Sub(peak, after)), tiny);
    place = plus_scaled(place, 0.5F, hn::Div(hn::Sub(after, before), bend));
    hn::Store(place, kFloats, primary.findings[Primary::kOrientation] + i);
    hn::Store(hn::Div(peak, hn::Max(hn::Load(kFloats, responses[kInside] + i), tiny)), kFloats, line + i);
  }
}

}  // namespace ridgeq::segment::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::segment {

HWY_EXPORT(judge_group);
HWY_EXPORT(find_peaks);

Primary judge_blocks(GreyView print, const Grid& grid, const Perceptron& perceptron) {
  Primary primary{grid};
  BlockPlanes<float> responses(grid, kOrientations + 1);
  for (int row = 0; row < grid.rows; ++row) {
    std::fill_n(responses[HWY_NAMESPACE::kInside] + grid.index(row, 0), grid.columns, 1.F);
  }
  const FeatureReader reader(print, grid);
  GroupFeatures group;
  for (int first = 0; first < grid.end(); first += kGroup) {
    reader.read(first, group);
    for (int level = 0; level < kLevels; ++level)
      std::copy_n(group.levels[level], kGroup, primary.levels[level] + first);
    for (int f = 0; f < kGreyFeatures; ++f) std::copy_n(group.grey[f], kGroup, primary.grey[f] + first);
    HWY_DYNAMIC_DISPATCH(judge_group)(perceptron, group, first, responses, primary);
  }
  HWY_DYNAMIC_DISPATCH(find_peaks)(responses, primary);
  return primary;
}

}  // namespace ridgeq::segment
#endif
